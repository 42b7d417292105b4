/* gpuminplus and gpumaxplus.  A call runs as a tiled matrix product, as a
   reduction of a lazy array of sums, or as a loop in Octave. */

#include "graph/scheduler.h"
#include "mex/functions/functions.h"
#include "mex/support/outputs.h"
#include "mex/support/pairs.h"
#include "mex/support/reduction.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"
#include "ops/pairs/product.h"

/* The kernels compute a square of results at once, and the CPU's loops a few
   rows and columns.  A reduction is faster if the result fills less than 1 /
   MIN_SHARE of its squares, or on the host has too few rows or columns. */
enum {
  SQUARE_SIDE = 128,
  MIN_SHARE = 8,
  MIN_HOST_ROWS = 4,
  MIN_HOST_COLUMNS = 4
};

typedef struct {
  gm_session *session;
  gm_call call;
  gm_options options;
  gm_node *operand[2];
  gm_class type[2], result;
  gm_size size;
  size_t depth;
} product_call;

/* Returns `size` with its first two extents replaced by those of `start`. */
static gm_size starting_with(gm_size start, gm_size size) {
  const size_t rank = start.rank + size.rank - 2;
  size_t *extents = mxMalloc(rank * sizeof *extents);
  for (size_t dim = 0; dim < rank; dim++)
    extents[dim] = dim < start.rank ? start.extents[dim]
                                    : size.extents[dim - start.rank + 2];
  return (gm_size){rank, extents};
}

static gm_size result_size(gm_size a, gm_size b) {
  bool conforms = a.extents[1] == b.extents[0];
  for (size_t dim = 2; dim < gm_min(a.rank, b.rank); dim++)
    conforms &= a.extents[dim] == b.extents[dim] || a.extents[dim] == 1 ||
                b.extents[dim] == 1;
  if (!conforms)
    gm_raise(GM_NONCONFORMANT, "nonconformant arguments (A is %s, B is %s)",
             gm_size_text(a), gm_size_text(b));
  const gm_size matrix = {2, (size_t[]){a.extents[0], b.extents[1]}};
  return gm_broadcast_size(starting_with(matrix, a), starting_with(matrix, b));
}

static bool will_run_on_host(const product_call *p) {
  unsigned device;
  gm_require(gm_place(p->session, p->operand, 2, false, &device));
  if (device != GM_ANY_DEVICE)
    return device == GM_HOST;
  if (!gm_wants_device(gm_size_count(p->size) * (double)p->depth,
                       p->session->runtime.settings))
    return true;
  gm_require(gm_default_device(p->session, &device));
  return device == GM_HOST;
}

static bool fills_register_tiles(const product_call *p) {
  const size_t *extents = p->size.extents;
  if (will_run_on_host(p))
    return extents[0] >= MIN_HOST_ROWS && extents[1] >= MIN_HOST_COLUMNS;
  return extents[0] * extents[1] * MIN_SHARE >=
         gm_ceil_div(extents[0], SQUARE_SIDE) *
             gm_round_up(extents[1], SQUARE_SIDE) * SQUARE_SIDE;
}

static bool suits_kernels(const product_call *p) {
  /* On the device each operand also has a packed copy. */
  const size_t deepest = p->session->runtime.settings.memory /
                         GM_PRODUCT_LINES / (2 * sizeof(double));
  bool suits = !p->options.include_nan &&
               (!gm_is_integer(p->result) || p->type[0] == p->type[1]) &&
               p->depth <= gm_min(deepest, INT32_MAX);
  for (size_t k = 0; k < 2; k++) {
    const double pages = gm_page_count(p->operand[k]->size);
    suits &= pages == 1 || pages == gm_page_count(p->size);
  }
  return suits && fills_register_tiles(p);
}

static void multiply(product_call *p) {
  const gm_pair pair = gm_view_pair(p->session, p->operand);
  const gm_shape shape = {p->size.extents[0], p->size.extents[1],
                          (size_t)gm_page_count(p->size)};
  const gm_output_form form = {p->session, p->options.keep, pair.device,
                               p->size, shape};
  gm_require_room(p->size,
                  form.keep ? 0
                            : gm_class_bytes(p->result) +
                                  (p->call.outputs > 1 ? sizeof(double) : 0));
  gm_view out[2] = {0};
  gm_new_outputs(&form, p->call.outputs > 1 ? 2 : 1,
                 (gm_array_type[]){{p->result, false}, {GM_DOUBLE, false}},
                 p->call.out, out);
  out[0].indices = out[1].data;

  gm_product_arguments arguments = {.result = p->result,
                                    .largest = p->call.largest};
  for (size_t k = 0; k < 2; k++)
    arguments.type[k] =
        p->type[k] == GM_LOGICAL || p->type[k] == GM_CHAR ? GM_U8 : p->type[k];
  gm_task task = gm_product_task(&arguments, &pair.view[0], &pair.view[1], out);
  task.expression = pair.expression;
  task.lazy_input = pair.lazy_input;
  gm_require(gm_run(p->session, &task, pair.device));
  if (form.keep)
    gm_keep_outputs(p->call);
}

/* Computes the product by reducing the lazy rows x depth x columns array of
   sums along its depth. */
static void reduce_sums(product_call *p) {
  static const gm_field fields[] = {GM_VALUES, GM_INDICES};
  static const double depth_dim = 2;
  const size_t extents[2][3] = {{p->size.extents[0], p->depth, 1},
                                {1, p->depth, p->size.extents[1]}};
  for (size_t k = 0; k < 2; k++) {
    if (p->type[k] == GM_CHAR)
      p->operand[k] = gm_unary(p->session, GM_OP_DOUBLE, p->operand[k]);
    p->operand[k] =
        gm_reshaped(p->operand[k], starting_with((gm_size){3, extents[k]},
                                                 p->operand[k]->size));
  }
  const gm_array sums = gm_array_of_node(
      gm_binary(p->session, GM_OP_PLUS, p->operand[0], p->operand[1]));
  p->options.dims = &depth_dim;
  p->options.dim_count = 1;
  gm_reduce_to(p->session, p->call, fields, &p->options,
               gm_ready_to_reduce(p->session, sums, &p->options), p->size);
}

/* Octave computes the product for 64-bit integers, which no backend adds, and
   when the depth is 0 or the result is empty. */
static void ask_octave(const product_call *p) {
  gm_require_room(p->size, 4 * sizeof(double));
  mxArray *arguments[] = {
      gm_values_of(p->operand[0]), gm_values_of(p->operand[1]),
      gm_new_zeros((gm_array_type){p->result, false}, p->size),
      mxCreateLogicalScalar(p->call.largest)};
  mexCallMATLAB(2, p->call.out, 4, arguments, "__gpuminmax_product__");
  if (p->options.keep)
    gm_keep_outputs(p->call);
  p->session->last = GM_OCTAVE;
}

void gm_gpuminplus(gm_session *session, gm_call call) {
  product_call p = {session, .call = call};
  p.options = gm_read_pair(session, call, "B", GM_TAKES(GM_NANFLAG), p.operand);
  for (size_t k = 0; k < 2; k++) {
    if (p.operand[k]->complexity != GM_REAL)
      gm_raise(GM_WRONG_TYPE, "%c must be real, not complex", "AB"[k]);
    p.type[k] = p.operand[k]->type;
  }
  p.result = gm_class_of_sum(p.type[0], p.type[1]);
  if (p.result == GM_CLASSES)
    gm_raise(GM_WRONG_TYPE, "integers of two classes cannot be added");
  p.size = result_size(p.operand[0]->size, p.operand[1]->size);
  p.depth = p.operand[0]->size.extents[1];
  if (p.result == GM_I64 || p.result == GM_U64 || p.depth == 0 ||
      gm_size_count(p.size) == 0)
    ask_octave(&p);
  else if (suits_kernels(&p))
    multiply(&p);
  else
    reduce_sums(&p);
}
