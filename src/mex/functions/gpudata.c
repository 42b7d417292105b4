/* Making, describing and gathering a gpudata, and its element-wise methods. */

#include "mex/functions/functions.h"
#include "mex/support/errors.h"
#include "mex/support/forming.h"
#include "mex/support/operate.h"
#include "mex/support/values.h"
#include "ops/operators.h"
#include "runtime/resident.h"

static const mxArray *the_argument(gm_call call) {
  if (call.inputs != 1 || call.outputs > 2)
    gm_raise(GM_INVALID_CALL, "one array is needed");
  return call.in[0];
}

void gm_gpudata_keep(gm_session *session, gm_call call) {
  call.out[0] = gm_keep(session, the_argument(call));
}

void gm_gpudata_gather(gm_session *session, gm_call call) {
  call.out[0] = gm_gather(session, gm_lazy_of(the_argument(call)));
}

void gm_gpudata_size(gm_session *session, gm_call call) {
  (void)session;
  call.out[0] = gm_size_vector(gm_lazy_of(the_argument(call))->size);
}

/* [sample, is_on_card] = describe (G): one element of its class and
   complexity. */
void gm_gpudata_describe(gm_session *session, gm_call call) {
  gm_lazy *lazy = gm_lazy_of(the_argument(call));
  call.out[1] = mxCreateLogicalScalar(gm_card_of(&lazy->expression) != GM_HOST);
  if (lazy->expression.may_narrow)
    lazy = gm_lazy_of(gm_gather(session, lazy));
  const gm_term result = lazy->expression.result;
  call.out[0] = gm_new_seed(gm_class_id(result.type), result.im);
}

void gm_gpudata_release(gm_session *session, gm_call call) {
  (void)session;
  if (call.inputs != 1)
    gm_raise(GM_INVALID_CALL, "one id is needed");
  gm_resident_release(gm_whole_number(call.in[0], "id", 1, 0x1p53));
}

/* operate (name, operand, ...) */
void gm_gpudata_operate(gm_session *session, gm_call call) {
  char name[sizeof "isfinite"];
  if (call.inputs < 2 || call.inputs > 1 + GM_MAX_OPERANDS ||
      !mxIsChar(call.in[0]) || mxGetString(call.in[0], name, sizeof name) != 0)
    gm_raise(GM_INVALID_CALL, "a function's name and its operands are needed");
  gm_set_caller(name);
  const size_t count = (size_t)call.inputs - 1;
  gm_lazy *operands[GM_MAX_OPERANDS];
  for (size_t k = 0; k < count; k++)
    operands[k] = gm_operand_of(call.in[1 + k]);
  call.out[0] = gm_new_gpudata(gm_operate(session, name, operands, count),
                               call.in[gm_is_gpudata(call.in[1]) ? 1 : count]);
}
