#include "cpu/moduli.h"

#include <float.h>
#include <math.h>

#include "cpu/loops.h"

bool gm_without_hypot(const gm_program *program, gm_program *squares) {
  const uint32_t last = program->end[0] - 1;
  gm_instruction take = program->instruction[last];
  const uint8_t slot = (uint8_t)program->slots;
  const gm_instruction ending[] = {
      {.code = GM_DO_SQUARE},
      {GM_DO_SAVE, .number = slot},
      {GM_DO_TAKE, take.source, .number = take.number},
      {.code = GM_DO_SQUARE},
      {GM_DO_ADD, GM_FROM_SLOT, .number = slot}};
  const uint32_t end = last + sizeof ending / sizeof *ending;
  if (take.code != GM_DO_HYPOT || program->components > 1 ||
      take.single != program->in_single || slot == GM_MAX_SLOTS ||
      end > GM_MAX_INSTRUCTIONS)
    return false;
  *squares = *program;
  memcpy(&squares->instruction[last], ending, sizeof ending);
  squares->end[0] = end;
  squares->slots++;
  return true;
}

static double real_at(const void *reals, size_t k, bool is_single) {
  float single;
  memcpy(&single, (const char *)reals + k * sizeof single, sizeof single);
  return is_single ? single : ((const double *)reals)[k];
}

/* The margin covers the rounding of the squares and of hypot.  Sums that may
   have underflowed or overflowed prove nothing, and neither does NaN. */
static bool is_clearly_below(double low, double high, bool is_single) {
  const double margin = 1 + 16 * (is_single ? FLT_EPSILON : DBL_EPSILON);
  return low * margin < high && high > (is_single ? 0x1p-90 : 0x1p-900) &&
         low < (is_single ? 0x1p120 : 0x1p1000);
}

bool gm_reduce_moduli(gm_order order, const gm_program *program,
                      const gm_program *squares, gm_box box,
                      const gm_view *buffer, const gm_results *out) {
  const gm_simd_level *loops = gm_simd_level_in_use();
  const bool is_single = program->in_single;
  const bool largest = order.flip;
  const gm_shape shape = box.shape;
  double best[GM_MAX_MODULI_SLICES];
  double second[GM_MAX_MODULI_SLICES];
  double indices[GM_MAX_MODULI_SLICES];
  order.nan_key = 0; /* so that any NaN shows */
  loops->evaluate[is_single](squares, box, buffer);
  gm_results found =
      gm_one_side((gm_winners){best, indices}, order.element_type);
  loops->reduce[order.element_type](order, buffer, &found);

  /* Put each winner last, and find the runners-up. */
  const double worst = largest ? 0 : INFINITY;
  for (size_t k = 0; k < gm_slices(shape); k++) {
    void *winner = gm_element_at(buffer, gm_offset(buffer, k % shape.inner,
                                                   (size_t)indices[k] - 1,
                                                   k / shape.inner));
    if (is_single)
      *(float *)winner = (float)worst;
    else
      *(double *)winner = worst;
  }
  found = gm_one_side((gm_winners){second, NULL}, order.element_type);
  loops->reduce[order.element_type](order, buffer, &found);

  for (size_t k = 0; k < gm_slices(shape); k++) {
    const double pair[] = {real_at(best, k, is_single),
                           real_at(second, k, is_single)};
    if (!is_clearly_below(pair[largest], pair[!largest], is_single))
      return false;
    const gm_box winner = {box.slice + k % shape.inner,
                           box.row + (size_t)indices[k] - 1,
                           box.page + k / shape.inner,
                           {1, 1, 1}};
    const gm_view value =
        gm_packed_view(gm_results_from(*out, k).field[GM_VALUES],
                       order.element_type, GM_HOST, winner.shape);
    loops->evaluate[is_single](program, winner, &value);
  }
  if (out->field[GM_INDICES])
    memcpy(out->field[GM_INDICES], indices, gm_slices(shape) * sizeof *indices);
  return true;
}
