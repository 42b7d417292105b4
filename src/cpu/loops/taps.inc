/* The filter's direct search, for one element type with exact keys.  A tap is
   one position in the window.  Each tap is compared for a whole line of
   neighbouring outputs at once, with one output in each vector lane. */

INLINE void own(offer_tap)(const ELEMENT *restrict x, ptrdiff_t pitch,
                           size_t count, uint32_t tap, KEY *restrict keys,
                           uint32_t *restrict winners, gm_order order) {
  for (size_t k = 0; k < count; k++) {
    const KEY key = KEY_OF(x[(ptrdiff_t)k * pitch], order);
    winners[k] = key <= keys[k] ? tap : winners[k];
    keys[k] = key <= keys[k] ? key : keys[k];
  }
}

/* Taps are tried from last to first, and a tie replaces the winner.  So the
   first best tap wins, and even a tap with the worst key replaces no_tap. */
INLINE void own(choose_taps)(const gm_taps_plan *plan, const output_line *line,
                             uint32_t *winners) {
  const gm_order order = gm_by_value(plan->taps.order);
  KEY all_keys[GM_CHUNK_SLICES];
  memset(all_keys, ~0, line->count * sizeof *all_keys);
  memset(winners, ~0, line->count * sizeof *winners);
  for (uint32_t tap = (uint32_t)plan->taps.tap_count; tap-- > 0;) {
    const interval outputs = touching(plan, line, &plan->taps.tap[tap]);
    if (outputs.first >= outputs.end)
      continue;
    const ptrdiff_t pitch = line->in_pitch;
    const ELEMENT *x =
        (const ELEMENT *)plan->taps.in.data +
        (line->in + plan->offsets[tap] + (ptrdiff_t)outputs.first * pitch);
    const size_t count = outputs.end - outputs.first;
    KEY *keys = all_keys + outputs.first;
    if (pitch == 1)
      own(offer_tap)(x, 1, count, tap, keys, winners + outputs.first, order);
    else if (pitch == 2)
      own(offer_tap)(x, 2, count, tap, keys, winners + outputs.first, order);
    else
      own(offer_tap)(x, pitch, count, tap, keys, winners + outputs.first,
                     order);
  }
}

static TARGET void own(try_taps)(const gm_taps_plan *shared, gm_box chunk) {
  /* A local copy, so the compiler knows that the stores cannot change it. */
  const gm_taps taps = shared->taps;
  const ptrdiff_t *offsets = shared->offsets;
  for (size_t number = chunk.row; number < chunk.row + chunk.shape.axis;
       number++) {
    const output_line line = line_at(shared, chunk, number);
    uint32_t winners[GM_CHUNK_SLICES];
    own(choose_taps)(shared, &line, winners);
    for (ptrdiff_t k = 0; k < (ptrdiff_t)line.count; k++) {
      const bool found = winners[k] != no_tap;
      const ptrdiff_t from =
          found ? line.in + offsets[winners[k]] + k * line.in_pitch : 0;
      const ptrdiff_t to = line.out + k * line.out_pitch;
      ((ELEMENT *)taps.out.data)[to] =
          found ? ((const ELEMENT *)taps.in.data)[from] : (ELEMENT)taps.fill;
      if (taps.out.indices)
        taps.out.indices[to] =
            found ? gm_linear_index(&taps.in, taps.linear, from) : 0;
    }
  }
}
