/* Writing out a fused expression of one REAL type, as Octave would round it. */

INLINE void own(take_by)(REAL *restrict out, const REAL *restrict in,
                         size_t step, size_t count, int sign) {
  for (size_t k = 0; k < count; k++)
    out[k] = sign == 0  ? in[k * step]
             : sign > 0 ? out[k] + in[k * step]
                        : out[k] - in[k * step];
}

/* Stores `in` if the sign is 0, and else adds or subtracts it. */
INLINE void own(take)(REAL *out, const REAL *in, size_t step, size_t count,
                      int sign) {
  if (step == 0)
    own(take_by)(out, in, 0, count, sign);
  else if (step == 1)
    own(take_by)(out, in, 1, count, sign);
  else if (step == 2)
    own(take_by)(out, in, 2, count, sign);
  else
    own(take_by)(out, in, step, count, sign);
}

INLINE void own(transform)(REAL *restrict re, const REAL *restrict im,
                           size_t count, gm_transform transform) {
  if (transform == GM_ABS)
    for (size_t k = 0; k < count; k++)
      re[k] = im ? hypot(re[k], im[k]) : fabs(re[k]);
  else if (transform == GM_ABS2)
    for (size_t k = 0; k < count; k++)
      re[k] = re[k] * re[k] + (im ? im[k] * im[k] : 0);
}

/* At most FORMED_BATCH values.  Operand k starts at element at[k], and moves on
   by step[k]. */
INLINE void own(form_batch)(const gm_source *source, const size_t at[2],
                            const size_t step[2], size_t count, REAL *re) {
  REAL im[FORMED_BATCH];
  bool complex = false;
  for (size_t k = 0; k < gm_operands(source); k++) {
    const size_t parts = 1 + gm_is_complex(source->operand[k].kind);
    const REAL *in = (const REAL *)source->operand[k].data + at[k] * parts;
    const int sign = k == 0 ? 0 : source->minus ? -1 : 1;
    own(take)(re, in, step[k] * parts, count, sign);
    /* A transform is blind to the sign of a lone imaginary part. */
    if (parts == 2)
      own(take)(im, in + 1, 2 * step[k], count, complex ? sign : 0);
    complex |= parts == 2;
  }
  own(transform)(re, complex ? im : NULL, count, source->transform);
}

static TARGET void own(form)(const gm_source *source, void *values) {
  REAL *out = values;
  const form_plan plan = plan_form(source);
  const gm_shape *step = plan.step;
  for (size_t page = 0; page < plan.shape.count; page++)
    for (size_t row = 0; row < plan.shape.length; row++)
      for (size_t first = 0; first < plan.shape.stride; first += FORMED_BATCH) {
        const size_t count = gm_least(FORMED_BATCH, plan.shape.stride - first);
        size_t at[2];
        for (size_t k = 0; k < 2; k++) {
          at[k] = page * step[k].count + row * step[k].length +
                  first * step[k].stride;
          const size_t bytes = gm_element_bytes(source->operand[k].kind);
          if (step[k].stride == 1 &&
              (step[k].length > 0 || plan.shape.length == 1))
            prefetch((const char *)source->operand[k].data + at[k] * bytes,
                     step[k].length > plan.shape.stride ? step[k].length * bytes
                                                        : PREFETCH_BYTES,
                     count * bytes);
        }
        own(form_batch)(source, at, (size_t[]){step[0].stride, step[1].stride},
                        count, out);
        out += count;
      }
}

#undef KIND
#undef REAL
