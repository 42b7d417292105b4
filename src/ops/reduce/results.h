/* The results of a reduction, as the CPU loops and the kernels write them.
   Each slice has a winner, and optionally its index, the opposite extreme and a
   total.  Each of these fields is a separate array. */

#ifndef GM_OPS_REDUCE_RESULTS_H
#define GM_OPS_REDUCE_RESULTS_H

#include "base/arena.h"
#include "base/order.h"

/* Indices are 1-based doubles.  The "other" winners are those of the reversed
   order.  Totals are computed only together with the other winners; they are
   doubles, and complex if the values are. */
typedef enum {
  GM_VALUES,
  GM_INDICES,
  GM_OTHER_VALUES,
  GM_OTHER_INDICES,
  GM_TOTALS,
  GM_FIELDS
} gm_field;

/* A packed array for each field, and the bytes in one of its elements.  A field
   that is not wanted is null, and has no bytes. */
typedef struct {
  void *field[GM_FIELDS];
  uint8_t bytes[GM_FIELDS];
} gm_results;

/* The winners of one order: side 0 for the order itself, 1 for its reverse. */
typedef struct {
  void *values;
  double *indices;
} gm_winners;

/* The index a kernel gives a complex slice that the host must resolve. */
#define GM_UNRESOLVED 0.0

GM_INLINE size_t gm_sides(const gm_results *results) {
  return results->bytes[GM_OTHER_VALUES] || results->bytes[GM_TOTALS] ? 2 : 1;
}

GM_INLINE gm_winners gm_side(const gm_results *results, size_t side) {
  const gm_winners winners = {results->field[2 * side],
                              (double *)results->field[2 * side + 1]};
  return winners;
}

GM_INLINE gm_order gm_order_of_side(gm_order order, size_t side) {
  order.flip ^= side ? UINT64_MAX : 0;
  return order;
}

/* How many doubles make a total. */
GM_INLINE size_t gm_total_components(const gm_results *results) {
  return results->bytes[GM_TOTALS] / sizeof(double);
}

GM_INLINE gm_results gm_one_side(gm_winners winners,
                                 gm_element_type element_type) {
  const gm_results results = {
      {winners.values, winners.indices},
      {(uint8_t)gm_element_bytes(element_type),
       (uint8_t)(winners.indices ? sizeof(double) : 0)}};
  return results;
}

/* A reduction's outputs are the winners of each side, and then the totals. */
enum { GM_TOTALS_OUTPUT = 2 };

static inline gm_results gm_results_of(const gm_view *outputs) {
  gm_results results;
  for (size_t k = 0; k < GM_FIELDS; k++) {
    const gm_view *view = &outputs[k / 2];
    results.field[k] = k % 2 ? view->indices : view->data;
    results.bytes[k] =
        !results.field[k]
            ? 0
            : gm_element_bytes(k % 2 ? GM_REAL64 : view->element_type);
  }
  return results;
}

/* Returns the results from slice number `first` onwards. */
GM_INLINE gm_results gm_results_from(gm_results results, size_t first) {
  for (size_t k = 0; k < GM_FIELDS; k++)
    if (results.bytes[k])
      results.field[k] = (char *)results.field[k] + first * results.bytes[k];
  return results;
}

GM_INLINE size_t gm_results_bytes(const gm_results *like, size_t slices) {
  size_t bytes = 0;
  for (size_t k = 0; k < GM_FIELDS; k++)
    bytes += gm_padded(slices * like->bytes[k]);
  return bytes;
}

/* Lays out the same fields as `like` in `memory`, whose size must be at least
   gm_results_bytes. */
GM_INLINE gm_results gm_results_in(void *memory, gm_results like,
                                   size_t slices) {
  for (size_t k = 0; k < GM_FIELDS; k++) {
    like.field[k] = like.bytes[k] ? memory : NULL;
    memory = (char *)memory + gm_padded(slices * like.bytes[k]);
  }
  return like;
}

#endif
