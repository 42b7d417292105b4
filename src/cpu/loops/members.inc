/* Turns the labels of rows into group numbers, for groups.inc.  A thread may
   handle only a range of the groups, called a band, so the rows that belong to
   other groups are filtered out. */

/* Marks a group in the tables that has no member yet. */
static const uint32_t no_row = UINT32_MAX;

/* The rows of one batch that belong to a band, and the group of each. */
typedef struct {
  size_t count;
  uint32_t row[LISTED_ROWS], group[LISTED_ROWS + MEMBERS_AHEAD];
} member_list;

/* Splits `whole` items into `shares` equal intervals, and returns interval
   `k`. */
INLINE interval share_of(size_t whole, size_t k, size_t shares) {
  return (interval){whole * k / shares, whole * (k + 1) / shares};
}

/* Writes each label's group, or no_row if the group is outside the band.
   Returns the number of labels inside the band. */
#define GM_READER(name, Stored)                                                \
  INLINE size_t read_##Stored(const Stored *labels, size_t count,              \
                              size_t before, interval band,                    \
                              uint32_t *groups) {                              \
    size_t inside = 0;                                                         \
    for (size_t k = 0; k < count; k++) {                                       \
      const uint64_t place =                                                   \
          GM_GROUP_OF_LABEL(labels[k], before + band.first);                   \
      groups[k] = place < band.end - band.first                                \
                      ? (uint32_t)(band.first + place)                         \
                      : no_row;                                                \
      inside += place < band.end - band.first;                                 \
    }                                                                          \
    return inside;                                                             \
  }
GM_FOR_EACH_STORED_CLASS(GM_READER)
#undef GM_READER

/* Usually every row belongs to the band, and then the scalar loop that compacts
   the list is not needed. */
static TARGET void list_members(member_list *members, const gm_groups *groups,
                                interval rows, interval band) {
  const size_t count = rows.end - rows.first;
  size_t inside = 0;
  switch (groups->label_type) {
#define GM_CASE(name, Stored)                                                  \
  case name:                                                                   \
    inside =                                                                   \
        read_##Stored((const Stored *)groups->labels.data + rows.first, count, \
                      groups->groups_before, band, members->group);            \
    break;
    GM_FOR_EACH_STORED_CLASS(GM_CASE)
#undef GM_CASE
  default:
    break;
  }
  members->count = inside;
  if (inside == count)
    for (size_t k = 0; k < count; k++)
      members->row[k] = (uint32_t)(rows.first + k);
  else
    for (size_t k = 0, listed = 0; listed < inside; k++) {
      const uint32_t group = members->group[k];
      members->group[listed] = group;
      members->row[listed] = (uint32_t)(rows.first + k);
      listed += group != no_row;
    }
}

/* The index in the tables of group 0, for the slice and page of `at` and the
   given copy. */
INLINE size_t first_entry(const gm_groups_plan *plan, gm_box at, size_t copy) {
  const gm_shape out = gm_shape_of(&plan->groups.out);
  return at.slice + out.inner * out.axis * (at.page + out.outer * copy);
}
