/* Applying one of Octave's element-wise functions without computing it. */

#ifndef GM_MEX_SUPPORT_OPERATE_H
#define GM_MEX_SUPPORT_OPERATE_H

#include "mex/support/lazy.h"

/* As in "2x3". */
const char *gm_size_text(gm_size size);

/* Raises an error unless the sizes broadcast. */
gm_size gm_broadcast_size(gm_size a, gm_size b);

/* As gm_lazy_of, but a real number becomes a constant of the program. */
gm_lazy *gm_operand_of(const mxArray *value);

/* The operands may be stored meanwhile, which changes none of their values.
   What no backend computes, Octave does at once. */
gm_lazy *gm_operate(gm_session *session, const char *name, gm_lazy **operands,
                    size_t count);

static inline gm_lazy *gm_unary(gm_session *session, const char *name,
                                gm_lazy *x) {
  return gm_operate(session, name, &x, 1);
}

static inline gm_lazy *gm_binary(gm_session *session, const char *name,
                                 gm_lazy *x, gm_lazy *y) {
  return gm_operate(session, name, (gm_lazy *[]){x, y}, 2);
}

bool gm_fits_a_program(const gm_expression *expression);

/* Octave's own `name` of the gathered operands, put back where they lived. */
gm_lazy *gm_ask_octave(gm_session *session, const char *name,
                       gm_lazy **operands, size_t count);

#endif
