/* Sums, products and running sums of slices, in one REAL type.  Each slice is a
   chain of dependent steps, so the loops work on several slices at once. */

INLINE REAL own(step)(gm_accumulation kind, REAL total, REAL x) {
  return kind == GM_PRODUCT ? total * x : total + x;
}

/* `out` points to the slice's first result. */
INLINE REAL own(total_so_far)(const gm_accumulate *a, const REAL *out) {
  if (!a->continues)
    return (REAL)gm_empty_total(a->kind);
  return out[a->kind == GM_RUNNING_SUM ? -a->out.stride[GM_ROWS] : 0];
}

/* Neighbouring slices take the lanes of a vector. */
INLINE void own(accumulate_page)(const gm_accumulate *a, gm_accumulation kind,
                                 size_t page) {
  const gm_shape shape = gm_shape_of(&a->in);
  const REAL *restrict in =
      (const REAL *)a->in.data + gm_offset(&a->in, 0, 0, page);
  REAL *out = (REAL *)a->out.data + gm_offset(&a->out, 0, 0, page);
  for (size_t k = 0; k < shape.inner; k++)
    out[k] = own(step)(kind, own(total_so_far)(a, out + k), in[k]);
  const ptrdiff_t pitch = kind == GM_RUNNING_SUM ? a->out.stride[GM_ROWS] : 0;
  for (size_t row = 1; row < shape.axis; row++, out += pitch) {
    in += a->in.stride[GM_ROWS];
    prefetch(in, ROWS_AHEAD * (size_t)a->in.stride[GM_ROWS] * sizeof *in,
             shape.inner * sizeof *in);
    for (size_t k = 0; k < shape.inner; k++)
      (out + pitch)[k] = own(step)(kind, out[k], in[k]);
  }
}

/* Takes the GM_CHAINS slices from number `first` as scalars.  If there are
   fewer, the last is done several times. */
INLINE void own(accumulate_chains)(const gm_accumulate *a, gm_accumulation kind,
                                   size_t first) {
  const gm_shape shape = gm_shape_of(&a->in);
  const REAL *in[GM_CHAINS];
  REAL *out[GM_CHAINS];
  REAL total[GM_CHAINS];
  for (size_t k = 0; k < GM_CHAINS; k++) {
    const size_t number = gm_min(first + k, gm_slices(shape) - 1);
    const size_t page = shape.inner == 1 ? number : number / shape.inner;
    const size_t slice = number - page * shape.inner;
    in[k] = (const REAL *)a->in.data + gm_offset(&a->in, slice, 0, page);
    out[k] = (REAL *)a->out.data + gm_offset(&a->out, slice, 0, page);
    total[k] = own(total_so_far)(a, out[k]);
  }
  const ptrdiff_t in_pitch = a->in.stride[GM_ROWS];
  const ptrdiff_t out_pitch = a->out.stride[GM_ROWS];
  for (ptrdiff_t row = 0; row < (ptrdiff_t)shape.axis; row++)
    _Pragma("GCC unroll 8") for (size_t k = 0; k < GM_CHAINS; k++) {
      total[k] = own(step)(kind, total[k], in[k][row * in_pitch]);
      if (kind == GM_RUNNING_SUM)
        out[k][row * out_pitch] = total[k];
    }
  for (size_t k = 0; k < GM_CHAINS && kind != GM_RUNNING_SUM; k++)
    *out[k] = total[k];
}

INLINE void own(accumulate_as)(const gm_accumulate *a, gm_accumulation kind) {
  const gm_shape shape = gm_shape_of(&a->in);
  if (shape.inner >= GM_CHAINS)
    for (size_t page = 0; page < shape.outer; page++)
      own(accumulate_page)(a, kind, page);
  else
    for (size_t first = 0; first < gm_slices(shape); first += GM_CHAINS)
      own(accumulate_chains)(a, kind, first);
}

static TARGET void own(accumulate)(const gm_accumulate *a) {
  if (a->kind == GM_SUM)
    own(accumulate_as)(a, GM_SUM);
  else if (a->kind == GM_PRODUCT)
    own(accumulate_as)(a, GM_PRODUCT);
  else
    own(accumulate_as)(a, GM_RUNNING_SUM);
}
