#include "mex/support/operate.h"

#include <stdio.h>

#include "mex/support/errors.h"
#include "mex/support/forming.h"
#include "mex/support/values.h"
#include "ops/operators.h"
#include "ops/rearrange.h"

enum {
  SIZE_TEXT_BYTES = 100,

  /* Longer ones are stored.  Three within these still fit one program. */
  SHORT_NODES = 48,
  SHORT_LEAVES = 6,
  /* A long one is stored only if it is small, or not much larger than an array
     that it reads. */
  SMALL_BYTES = 64 << 20,
  MAX_GROWTH = 8,

  /* For is_worth_lifting.  Storing any array costs about as much as this many
     nodes' values on the host. */
  CHEAP_NODES = 3,
  MANY_REPEATS = 16,
  STORING_COST = 1 << 21,
};

const char *gm_size_text(gm_size size) {
  char *text = mxMalloc(SIZE_TEXT_BYTES);
  for (size_t dim = 0, used = 0; dim < size.rank && used < SIZE_TEXT_BYTES;
       dim++)
    used += (size_t)snprintf(text + used, SIZE_TEXT_BYTES - used,
                             dim > 0 ? "x%zu" : "%zu", size.extents[dim]);
  return text;
}

gm_size gm_broadcast_size(gm_size a, gm_size b) {
  const size_t rank = gm_most(a.rank, b.rank);
  size_t *extents = mxMalloc(rank * sizeof *extents);
  for (size_t dim = 0; dim < rank; dim++) {
    extents[dim] =
        gm_extent(a, dim) == 1 ? gm_extent(b, dim) : gm_extent(a, dim);
    if (gm_extent(b, dim) != 1 && gm_extent(b, dim) != extents[dim])
      gm_raise(GM_NONCONFORMANT,
               "nonconformant arguments (op1 is %s, op2 is %s)",
               gm_size_text(a), gm_size_text(b));
  }
  const gm_size size = {rank, extents};
  if (gm_size_count(size) > 0x1p53)
    gm_raise(GM_OUT_OF_MEMORY, "a %s expression has too many elements to index",
             gm_size_text(size));
  return size;
}

gm_lazy *gm_operand_of(const mxArray *value) {
  static const size_t one_by_one[] = {1, 1};
  if (!gm_is_real(value) || mxGetNumberOfElements(value) != 1 ||
      mxIsSparse(value) || mxIsInt64(value) || mxIsUint64(value))
    return gm_lazy_of(value);
  gm_lazy *lazy = mxMalloc(sizeof *lazy);
  lazy->size = (gm_size){2, one_by_one};
  gm_express_number(&lazy->expression, gm_class_of(mxGetClassID(value)),
                    mxGetScalar(gm_expanded(value)));
  return lazy;
}

bool gm_fits_a_program(const gm_expression *expression) {
  gm_compiled compiled;
  return gm_compile(expression, 0, &compiled);
}

/* A domain fault may yet be masked, and memory may be lacking, so after either
   the expression just stays as it is. */
static void store_if_possible(gm_session *session, gm_lazy *lazy) {
  if (lazy->expression.may_narrow)
    return;
  const gm_status status =
      gm_store(session, lazy, gm_card_of(&lazy->expression));
  if (status != GM_DOMAIN && status != GM_OUT_OF_MEMORY)
    gm_require(status);
}

/* Stores it if it has grown long.  A loop that feeds a result back thus takes
   the same time and memory at every step. */
static void keep_short(gm_session *session, gm_lazy *lazy) {
  const gm_expression *e = &lazy->expression;
  if (e->nodes <= SHORT_NODES && e->leaves <= SHORT_LEAVES)
    return;
  size_t most = SMALL_BYTES;
  for (size_t k = 0; k < e->leaves; k++)
    most = gm_most(most, MAX_GROWTH * e->leaf[k].storage.bytes);
  if (gm_expression_elements(e) * gm_class_bytes(e->result.type) <= most)
    store_if_possible(session, lazy);
}

static bool broadcast_to(gm_expression *e, gm_size from, gm_size to) {
  bool done = true;
  for (size_t dim = 0, below = 1; dim < to.rank && done;
       below *= to.extents[dim++])
    if (gm_extent(from, dim) != to.extents[dim]) {
      size_t repeats = to.extents[dim];
      const size_t start = below;
      while (dim + 1 < to.rank && gm_extent(from, dim + 1) == 1) {
        below *= to.extents[dim++];
        repeats *= to.extents[dim];
      }
      done = gm_broadcast(e, start, repeats);
    }
  return done;
}

/* Whether to compute an operand once, rather than at each of the `elements`
   that it is about to be broadcast to. */
static bool is_worth_lifting(const gm_lazy *operand, double elements) {
  const gm_expression *e = &operand->expression;
  const double own = gm_size_count(operand->size);
  const double speedup = gm_card_of(e) == GM_HOST ? 1 : GM_KERNEL_SPEEDUP;
  return e->nodes > CHEAP_NODES && own * MANY_REPEATS <= elements &&
         own * sizeof(double) <= SMALL_BYTES &&
         elements * (double)e->nodes / speedup >= STORING_COST;
}

typedef enum { APPLIED, NO_SUCH_CLASSES, TOO_INTRICATE } attempt;

static attempt try_to_apply(gm_lazy *result, const gm_operator *op,
                            gm_lazy **operands, size_t count) {
  gm_expression copies[GM_MAX_OPERANDS];
  gm_expression *broadcast[GM_MAX_OPERANDS];
  for (size_t k = 0; k < count; k++) {
    copies[k] = operands[k]->expression;
    broadcast[k] = &copies[k];
    if (!broadcast_to(broadcast[k], operands[k]->size, result->size))
      return TOO_INTRICATE;
  }
  if (!gm_align(broadcast, count))
    return TOO_INTRICATE;
  if (!gm_apply_operator(&result->expression, op, broadcast))
    return NO_SUCH_CLASSES;
  return gm_fits_a_program(&result->expression) ? APPLIED : TOO_INTRICATE;
}

gm_lazy *gm_ask_octave(gm_session *session, const char *name,
                       gm_lazy **operands, size_t count) {
  mxArray *arguments[1 + GM_MAX_OPERANDS] = {mxCreateString(name)};
  unsigned card = GM_HOST;
  for (size_t k = 0; k < count; k++) {
    arguments[1 + k] = gm_gather(session, operands[k]);
    card = (unsigned)gm_most(card, gm_card_of(&operands[k]->expression));
  }
  mxArray *value = NULL;
  mexCallMATLAB(1, &value, 1 + (int)count, arguments, "__gpuminmax_stock__");
  gm_lazy *result = gm_lazy_of(value);
  if (card != GM_HOST && gm_size_count(result->size) > 0)
    gm_require(gm_store(session, result, card));
  return result;
}

gm_lazy *gm_operate(gm_session *session, const char *name, gm_lazy **operands,
                    size_t count) {
  gm_lazy *result = mxMalloc(sizeof *result);
  result->size = operands[0]->size;
  for (size_t k = 1; k < count; k++)
    result->size = gm_broadcast_size(result->size, operands[k]->size);
  const double elements = gm_size_count(result->size);
  const gm_operator *op = gm_find_operator(name, count);

  attempt outcome = NO_SUCH_CLASSES;
  if (op && elements > 0) {
    for (size_t k = 0; k < count; k++)
      if (is_worth_lifting(operands[k], elements))
        store_if_possible(session, operands[k]);
    outcome = try_to_apply(result, op, operands, count);
  }
  for (size_t k = 0; k < count && outcome == TOO_INTRICATE; k++)
    if (operands[k]->expression.leaves > 0) {
      gm_form(session, operands[k]);
      outcome = try_to_apply(result, op, operands, count);
    }
  if (outcome != APPLIED) {
    gm_require_room(result->size, 1);
    return gm_ask_octave(session, name, operands, count);
  }
  gm_card_of(&result->expression);
  keep_short(session, result);
  return result;
}
