/* What a gpudata holds: a size, and an expression.  A stored array is the
   expression that only loads it.

   The object's one field is a cell: a copy of this struct, and for each leaf
   the Octave array that it loads, or an onCleanup that frees its resident
   memory.  So Octave copies and frees a gpudata like any other value, and C
   keeps no count. */

#ifndef GM_MEX_SUPPORT_LAZY_H
#define GM_MEX_SUPPORT_LAZY_H

#include "mex/support/results.h"
#include "mex/support/session.h"
#include "ops/expression.h"

/* If the size is empty, the expression gives only the class. */
typedef struct {
  gm_size size;
  gm_expression expression;
} gm_lazy;

bool gm_is_gpudata(const mxArray *value);

/* Of a gpudata or an ordinary array.  It lasts until the call ends.  Raises an
   error for a value with no order, or a stale gpudata.

   An array that the gateway made must not end up in a gpudata: Octave 10 only
   borrows its memory. */
gm_lazy *gm_lazy_of(const mxArray *value);

/* `source` may be anything, or null.  If it is a gpudata, the new one is made
   from a copy of it, in half the time that the constructor takes. */
mxArray *gm_new_gpudata(const gm_lazy *lazy, const mxArray *source);

/* Makes `lazy`, which has its size, a new resident array for the caller to
   fill. */
gm_status gm_make_resident(const gm_session *session, gm_lazy *lazy,
                           gm_class type, bool complex, unsigned card);

static inline gm_criteria gm_lazy_criteria(const gm_lazy *lazy) {
  const gm_term result = lazy->expression.result;
  return gm_criteria_of_class(result.type, result.im);
}

/* That of its resident arrays, or GM_HOST. */
unsigned gm_card_of(const gm_expression *expression);

#endif
