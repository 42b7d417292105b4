/* Octave's element-wise functions: the class of each result, and the
   instructions that round as Octave does. */

#ifndef GM_OPS_OPERATORS_H
#define GM_OPS_OPERATORS_H

#include "ops/expression.h"

enum { GM_MAX_OPERANDS = 3 };

typedef struct gm_operator gm_operator;

/* By its name in Octave, and its number of operands; null if there is none. */
const gm_operator *gm_find_operator(const char *name, size_t operands);

/* Makes `e` the operator's result.  The operands have the same extents.  False
   if no backend computes this mix of classes, which includes every mix that
   Octave refuses. */
bool gm_apply_operator(gm_expression *e, const gm_operator *op,
                       gm_expression *const *operands);

/* Of one real number. */
void gm_express_number(gm_expression *e, gm_class type, double value);

/* What a gm_domain_fault means, and what to do about it. */
const char *gm_describe_fault(gm_domain_fault fault);

#endif
