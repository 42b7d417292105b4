/* Finds the winner of each group of rows, for one element type with exact keys.
   enter_groups updates the tables of gm_groups_plan for one band (a range of
   the groups), and finish_groups merges the copies of the tables into the
   output. */

INLINE void own(enter_lone_slice)(const member_list *members,
                                  const ELEMENT *slice, KEY *restrict keys,
                                  uint32_t *restrict rows, gm_order order) {
  for (size_t k = 0; k < members->count; k++) {
    const uint32_t group = members->group[k];
    const KEY key = KEY_OF(slice[members->row[k]], order);
    __builtin_prefetch(keys + members->group[k + MEMBERS_AHEAD]);
    if (key <= keys[group] && (key < keys[group] || rows[group] == no_row)) {
      keys[group] = key;
      rows[group] = members->row[k];
    }
  }
}

INLINE void own(enter_row)(const ELEMENT *restrict x, uint32_t row,
                           size_t slices, KEY *restrict keys,
                           uint32_t *restrict rows, gm_order order) {
  for (size_t k = 0; k < slices; k++) {
    const KEY key = KEY_OF(x[k], order);
    const bool wins = (key < keys[k]) | (rows[k] == no_row);
    keys[k] = wins ? key : keys[k];
    rows[k] = wins ? row : rows[k];
  }
}

INLINE void own(enter_members)(const gm_groups_plan *plan,
                               const member_list *members, gm_box at,
                               size_t copy) {
  const gm_view *in = &plan->groups.in;
  const ELEMENT *x =
      (const ELEMENT *)in->data + gm_offset(in, at.slice, 0, at.page);
  KEY *keys = (KEY *)plan->keys + first_entry(plan, at, copy);
  uint32_t *rows = plan->rows + first_entry(plan, at, copy);
  const gm_order order = gm_by_value(plan->groups.order);
  if (in->stride[GM_ROWS] == 1) {
    own(enter_lone_slice)(members, x, keys, rows, order);
    return;
  }
  for (size_t k = 0; k < members->count; k++) {
    const size_t entry = members->group[k] * in->extent[GM_SLICES];
    own(enter_row)(x + gm_offset(in, 0, members->row[k], 0), members->row[k],
                   at.shape.inner, keys + entry, rows + entry, order);
  }
}

INLINE void own(clear_band)(const gm_groups_plan *plan, gm_box at, size_t copy,
                            interval band) {
  const size_t inner = plan->groups.in.extent[GM_SLICES];
  const bool has_gaps = at.shape.inner < inner;
  const size_t groups = has_gaps ? 1 : band.end - band.first;
  for (size_t group = band.first; group < band.end; group += groups) {
    const size_t entry = first_entry(plan, at, copy) + group * inner;
    memset((KEY *)plan->keys + entry, ~0,
           groups * at.shape.inner * sizeof(KEY));
    memset(plan->rows + entry, ~0, groups * at.shape.inner * sizeof no_row);
  }
}

static TARGET void own(enter_groups)(const gm_groups_plan *plan, gm_box chunk) {
  const gm_groups *groups = &plan->groups;
  const size_t copy = chunk.row / plan->bands;
  const interval part =
      share_of(groups->in.extent[GM_ROWS], copy * plan->rounds + plan->round,
               plan->copies * plan->rounds);
  const interval band = share_of(groups->out.extent[GM_ROWS],
                                 chunk.row % plan->bands, plan->bands);
  member_list members = {0};
  for (size_t row = part.first; row < part.end; row += LISTED_ROWS) {
    list_members(&members, groups,
                 (interval){row, gm_min(row + LISTED_ROWS, part.end)}, band);
    for (gm_box at = chunk; at.page < chunk.page + chunk.shape.outer;
         at.page++) {
      if (row == part.first && plan->round == 0)
        own(clear_band)(plan, at, copy, band);
      own(enter_members)(plan, &members, at, copy);
    }
  }
}

/* Writes the result for slice `at.slice` and group `at.row`.  A winner that an
   earlier tile left in the output stays unless it is beaten. */
INLINE void own(finish_group)(const gm_groups_plan *plan, gm_box at,
                              gm_order order) {
  const gm_groups *groups = &plan->groups;
  const gm_shape out = gm_shape_of(&groups->out);
  const size_t result = first_entry(plan, at, 0) + at.row * out.inner;
  const KEY *keys = plan->keys;
  size_t best = result;
  for (size_t copy = 1; copy < plan->copies; copy++) {
    const size_t entry = result + copy * gm_elements(out);
    best =
        keys[entry] < keys[best] || plan->rows[best] == no_row ? entry : best;
  }

  const ptrdiff_t place = gm_offset(&groups->out, at.slice, at.row, at.page);
  ELEMENT *value = (ELEMENT *)groups->out.data + place;
  const uint32_t row = plan->rows[best];
  const ELEMENT *slice = (const ELEMENT *)groups->in.data +
                         gm_offset(&groups->in, at.slice, 0, at.page);
  if (out.inner == 1 && at.row + MEMBERS_AHEAD < out.axis &&
      plan->rows[result + MEMBERS_AHEAD] != no_row)
    __builtin_prefetch(slice + plan->rows[result + MEMBERS_AHEAD]);
  if (groups->rows_before > 0 && groups->occupied[result] &&
      KEY_OF(*value, order) <= keys[best])
    return;
  groups->occupied[result] = row != no_row;
  *value = row == no_row
               ? (ELEMENT)groups->fill
               : ((const ELEMENT *)groups->in
                      .data)[gm_offset(&groups->in, at.slice, row, at.page)];
  if (groups->out.indices)
    groups->out.indices[place] =
        row == no_row ? 0 : (double)(int64_t)(groups->rows_before + row + 1);
}

static TARGET void own(finish_groups)(const gm_groups_plan *shared,
                                      gm_box chunk) {
  /* A local copy, so the compiler knows that the stores cannot change it. */
  const gm_groups_plan plan = *shared;
  const gm_order order = gm_by_value(plan.groups.order);
  for (gm_box at = chunk; at.page < chunk.page + chunk.shape.outer; at.page++)
    for (at.row = chunk.row; at.row < chunk.row + chunk.shape.axis; at.row++)
      for (at.slice = chunk.slice; at.slice < chunk.slice + chunk.shape.inner;
           at.slice++)
        own(finish_group)(&plan, at, order);
}
