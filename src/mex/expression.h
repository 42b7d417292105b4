/* The array that a call reduces: A, or what the fused options make of it. */

#ifndef GM_MEX_EXPRESSION_H
#define GM_MEX_EXPRESSION_H

#include "core/request.h"
#include "mex/arrays.h"
#include "mex/options.h"

typedef struct {
  mxClassID class_id;
  gm_criteria criteria;
  gm_size size;
  const bool *reduced;
  size_t device; /* the card of any resident operand, or 0 */
  /* Unless it is empty: */
  gm_layout layout;
  gm_source source;
} gm_expression;

/* What the backends cannot fuse, Octave forms. */
gm_expression gm_expression_of(const mxArray *value, const gm_options *options);

#endif
