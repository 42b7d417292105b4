#include "graph/matmul.h"

#include <math.h>
#include <stdlib.h>

#include "graph/checks.h"
#include "graph/elementwise.h"
#include "graph/inference.h"
#include "graph/materialize.h"
#include "graph/output.h"
#include "graph/scheduler.h"
#include "graph/search.h"
#include "graph/sums.h"
#include "graph/views.h"
#include "runtime/pacing.h"

/* What suits the host and what suits a device. */
typedef struct {
  size_t fold_terms; /* the most for which the interpreter beats BLAS */
  /* The host's panels stay in its cache.  The terms bound the time between
     polls for Ctrl-C. */
  double panel_bytes, panel_terms;
} limits;
static const limits on_host = {2, 0x1p22, 0x1p30};
static const limits on_device = {16, 0x1p27, 0x1p32};
static const double h100_terms_per_launch = 0x1p39;

/* BLAS is slow with fewer columns. */
enum { MIN_PANEL_COLUMNS = 32 };

/* The product of a rows x terms matrix and a terms x columns matrix. */
typedef struct {
  gm_node *factor[2];
  size_t rows, terms, columns;
  unsigned device;
  bool is_symmetric;
  bool is_rescaled; /* so Octave, which has the original factors, is slower */
} product;

static const limits *limits_of(const product *p) {
  return p->device == GM_HOST ? &on_host : &on_device;
}

static gm_status new_applied(gm_session *session, gm_operator op, gm_node *a,
                             gm_node *b, gm_node **result) {
  return gm_elementwise(session, op, (gm_node *[]){a, b}, result);
}

static gm_status new_matrix(gm_node *node, size_t rows, size_t columns,
                            gm_node **matrix) {
  return gm_reshape(node, (gm_size){2, (size_t[]){rows, columns}}, matrix);
}

/* Gives the matrix that `node` is the transpose of, if `node` is a view of one
   that is contiguous, and otherwise `node` itself. */
static gm_status new_untransposed(gm_node *node, gm_node **matrix,
                                  bool *is_transposed) {
  const gm_strided_map *map = &node->view.map;
  const size_t *extents = node->size.extents;
  *is_transposed = node->form == GM_VIEW && !node->operand[1] &&
                   map->axes == 2 && map->axis[0].extent == extents[0] &&
                   map->axis[0].stride == (ptrdiff_t)extents[1] &&
                   map->axis[1].stride == 1;
  if (!*is_transposed) {
    *matrix = gm_retain(node);
    return GM_OK;
  }
  const gm_strided_map in_order = {map->offset, 1,
                                   &(gm_axis){node->elements, 1}};
  GM_TRY(gm_new_view(node->operand[0],
                     (gm_size){2, (size_t[]){extents[1], extents[0]}},
                     &in_order, node->view.takes_all, matrix));
  (*matrix)->complexity = node->complexity;
  return GM_OK;
}

static gm_status sum_terms(gm_session *session, const product *p, gm_node *a,
                           gm_node *b, size_t dim, gm_node **result) {
  GM_OWNED_NODE *terms = NULL;
  GM_OWNED_NODE *sums = NULL;
  const bool is_complex = a->complexity != GM_REAL && b->complexity != GM_REAL;
  GM_TRY(new_applied(session, is_complex ? GM_OP_COMPLEX_TIMES : GM_OP_TIMES, a,
                     b, &terms));
  /* The sum must not wait to learn whether the terms are complex. */
  if (terms->complexity == GM_UNKNOWN)
    terms->complexity = GM_COMPLEX;
  GM_TRY(gm_sum_in_any_order(session, terms, dim, &sums));
  return new_matrix(sums, p->rows, p->columns, result);
}

/* A factor that is itself a lazy sum or product is stored, so that this one can
   be lazy. */
static gm_status store_if_nested(gm_session *session, gm_node *factor) {
  bool has_fold = false;
  bool has_product = false;
  GM_TRY(gm_depends_on(factor, GM_FOLD, &has_fold));
  GM_TRY(gm_depends_on(factor, GM_MATMUL, &has_product));
  return (has_fold || has_product) && gm_fits(session, factor)
             ? gm_materialize(session, factor)
             : GM_OK;
}

static gm_status by_fold(gm_session *session, const product *p,
                         gm_node **result) {
  for (size_t k = 0; k < 2; k++)
    GM_TRY(store_if_nested(session, p->factor[k]));
  GM_OWNED_NODE *pages = NULL;
  GM_TRY(gm_reshape(p->factor[1],
                    (gm_size){3, (size_t[]){1, p->terms, p->columns}}, &pages));
  return sum_terms(session, p, p->factor[0], pages, 1, result);
}

/* The matrix is read in the order in which it is stored. */
static gm_status by_vector(gm_session *session, const product *p,
                           gm_node **result) {
  const size_t which = p->columns == 1 ? 0 : 1;
  GM_OWNED_NODE *matrix = NULL;
  GM_OWNED_NODE *vector = NULL;
  bool is_transposed;
  GM_TRY(new_untransposed(p->factor[which], &matrix, &is_transposed));
  const size_t dim = (which == 0) != is_transposed;
  GM_TRY(new_matrix(p->factor[!which], dim ? 1 : p->terms, dim ? p->terms : 1,
                    &vector));
  return sum_terms(session, p, matrix, vector, dim, result);
}

static gm_shape shape_of(const gm_node *matrix) {
  return (gm_shape){matrix->size.extents[0], matrix->size.extents[1], 1};
}

static gm_status by_blas(gm_session *session, const product *p,
                         gm_matmul matmul, gm_node **result) {
  GM_CLOSED_INPUT a = {0};
  GM_CLOSED_INPUT b = {0};
  for (size_t k = 0; k < 2; k++) {
    gm_input *input = k == 0 ? &a : &b;
    GM_TRY(gm_open_in_shape(session, p->factor[k], p->device,
                            shape_of(p->factor[k]), false, input));
    matmul.operand[k] = input->view;
  }
  const gm_size size = {2, (size_t[]){p->rows, p->columns}};
  GM_CLOSED_OUTPUTS output = {0};
  GM_TRY(gm_add_output(session, gm_type_of(p->factor[0]), size,
                       (gm_shape){p->rows, p->columns, 1}, p->device, &output));
  matmul.out = output.view[0];
  const gm_task task = gm_matmul_task(&matmul);
  const gm_status status = gm_run(session, &task, p->device);
  GM_TRY(status == GM_UNSTREAMABLE ? GM_UNSUPPORTED : status);
  /* A view's complexity is worked out on demand. */
  return gm_reshape(output.node[0], size, result);
}

static double column_bytes(const product *p) {
  return (double)(p->rows * gm_type_bytes(gm_type_of(p->factor[0])));
}

/* A tile holds several panels, and its other inputs too. */
static double room_for_panel(const gm_session *session) {
  return (double)session->runtime.settings.memory / 8;
}

static double max_panel_bytes(const gm_session *session, const product *p) {
  return fmin(limits_of(p)->panel_bytes, room_for_panel(session));
}

/* A device's limit is short of 100 ms unless the device is very slow. */
static double max_panel_terms(const gm_session *session, const product *p) {
  gm_device_state state;
  if (p->device == GM_HOST ||
      gm_try_device(session->runtime.gpu, p->device, &state) != GM_OK)
    return limits_of(p)->panel_terms;
  const double slowness =
      gm_slowness(state.attributes, p->factor[0]->type == GM_DOUBLE) *
      (p->factor[0]->complexity == GM_REAL ? 1 : 4);
  return fmin(on_device.panel_terms, h100_terms_per_launch / slowness);
}

/* Each panel rereads the whole first factor, so on the host it is given as many
   columns as that has, up to a point. */
static size_t panel_columns(const gm_session *session, const product *p) {
  const double columns =
      fmin(fmax(max_panel_bytes(session, p) / column_bytes(p),
                p->device == GM_HOST ? fmin((double)p->terms, 128) : 0),
           max_panel_terms(session, p) / (double)p->rows / (double)p->terms);
  return gm_bit_floor(gm_max((size_t)columns, MIN_PANEL_COLUMNS));
}

/* The factors must be on the device whenever a panel is computed. */
static gm_status by_panels(gm_session *session, const product *p,
                           gm_matmul matmul, gm_node **result) {
  GM_CLOSED_INPUT a = {0};
  GM_CLOSED_INPUT b = {0};
  for (size_t k = 0; k < 2; k++) {
    gm_input *input = k == 0 ? &a : &b;
    GM_TRY(gm_open_on(session, p->factor[k], p->device, shape_of(p->factor[k]),
                      input));
    matmul.operand[k] = input->view;
  }
  GM_OWNED_NODE *node = NULL;
  GM_TRY(gm_new_node(GM_MATMUL, p->factor[0]->type,
                     (gm_size){2, (size_t[]){p->rows, p->columns}},
                     (gm_node *[GM_MAX_OPERANDS]){p->factor[0], p->factor[1]},
                     0, &node));
  node->matmul = malloc(sizeof *node->matmul);
  if (!node->matmul)
    return gm_fail_to_allocate();
  matmul.out = gm_packed_view(node->matmul, a.view.element_type, p->device,
                              shape_of(node));
  matmul.out.is_lazy = true;
  *node->matmul = (gm_lazy_matmul){matmul, panel_columns(session, p)};
  node->pin = p->device;
  node->is_gpudata = true;
  node->complexity = gm_is_complex(a.view.element_type) ? GM_UNKNOWN : GM_REAL;
  *result = gm_retain(node);
  return GM_OK;
}

/* If even the narrowest panels would be too large, this multiplies the
   transposes the other way round, which has shorter columns. */
static gm_status by_short_panels(gm_session *session, const product *p,
                                 gm_matmul matmul, gm_node **result) {
  const double narrowest = column_bytes(p) * MIN_PANEL_COLUMNS;
  if (p->rows <= p->columns || narrowest <= room_for_panel(session))
    return by_panels(session, p, matmul, result);
  const product turned = {{p->factor[1], p->factor[0]},
                          p->columns,
                          p->terms,
                          p->rows,
                          .device = p->device};
  GM_OWNED_NODE *transposed = NULL;
  GM_TRY(by_panels(
      session, &turned,
      (gm_matmul){.transposed = {!matmul.transposed[1], !matmul.transposed[0]}},
      &transposed));
  return gm_transpose(session, transposed, result);
}

/* Panels do not give an exactly symmetric result, so such a product is lazy
   only if Octave could not have stored it. */
static bool should_stay_lazy(const gm_session *session, const product *p) {
  const double bytes = column_bytes(p) * (double)p->columns;
  const double operands =
      (double)(p->factor[0]->elements + p->factor[1]->elements);
  return bytes > 2 * max_panel_bytes(session, p) &&
         (double)p->rows * (double)p->columns > 2 * operands &&
         !(p->is_symmetric && gm_fits_host(bytes));
}

/* Octave's own X' * X is exactly symmetric, which chol and eig rely on. */
static gm_status by_symmetric_blas(gm_session *session, const product *p,
                                   gm_matmul matmul, gm_node **result) {
  if (p->factor[0]->complexity != GM_REAL)
    return GM_UNSUPPORTED;
  GM_OWNED_NODE *square = NULL;
  GM_OWNED_NODE *mirrored = NULL;
  GM_TRY(by_blas(session, p, matmul, &square));
  GM_TRY(gm_transpose(session, square, &mirrored));
  return new_applied(session, GM_OP_MAX, square, mirrored, result);
}

static gm_status by_library(gm_session *session, product p, gm_node **result) {
  const bool is_lazy = should_stay_lazy(session, &p);
  if (p.factor[0]->complexity != p.factor[1]->complexity ||
      gm_max(gm_max(p.rows, p.columns), p.terms) > GM_MAX_MATMUL_EXTENT ||
      (p.device == GM_HOST && !is_lazy && !p.is_rescaled))
    return GM_UNSUPPORTED;
  GM_OWNED_NODE *a = NULL;
  GM_OWNED_NODE *b = NULL;
  gm_matmul matmul = {0};
  GM_TRY(new_untransposed(p.factor[0], &a, &matmul.transposed[0]));
  GM_TRY(new_untransposed(p.factor[1], &b, &matmul.transposed[1]));
  p.factor[0] = a;
  p.factor[1] = b;
  for (size_t k = 0; k < 2; k++)
    GM_TRY(gm_make_contiguous(session, p.factor[k]));
  if (!is_lazy)
    return (p.is_symmetric ? by_symmetric_blas : by_blas)(session, &p, matmul,
                                                          result);
  const gm_status status = by_short_panels(session, &p, matmul, result);
  if (status != GM_DEVICE_FULL)
    return status;
  p.device = GM_HOST;
  return by_short_panels(session, &p, matmul, result);
}

static bool is_on_host(gm_node *node) {
  size_t offset;
  const gm_node *source = gm_contiguous_source(
      node->form == GM_VIEW ? node->operand[0] : node, &offset);
  return source && gm_has_host_copy(source);
}

/* The choice depends on the work of the product, not on the size of its
   factors. */
static gm_status place(gm_session *session, product *p) {
  GM_TRY(gm_place(session, p->factor, 2, false, &p->device));
  if (p->device != GM_ANY_DEVICE)
    return GM_OK;
  p->device = GM_HOST;
  return gm_repays_round_trip(session, (double)p->rows * (double)p->columns *
                                           (double)(p->terms + sizeof(double)))
             ? gm_default_device(session, &p->device)
             : GM_OK;
}

static gm_status multiply(gm_session *session, product p, gm_node **result) {
  GM_TRY(place(session, &p));
  const bool is_real =
      p.factor[0]->complexity == GM_REAL && p.factor[1]->complexity == GM_REAL;
  if (p.terms <= limits_of(&p)->fold_terms)
    return by_fold(session, &p, result);
  if (is_real && (p.rows == 1 || p.columns == 1) &&
      (p.device != GM_HOST || !is_on_host(p.factor[p.columns != 1])))
    return by_vector(session, &p, result);
  if (p.device != GM_HOST && !session->runtime.gpu->has_blas())
    p.device = GM_HOST;
  return by_library(session, p, result);
}

/* Returns the number of the operand that a node multiplies by a real constant
   of moderate size, or -1 if it is no such node. */
static int scaled_operand(const gm_node *node) {
  for (int k = 0;
       k < 2 && node->form == GM_ELEMENTWISE && node->op == GM_OP_TIMES; k++) {
    const gm_node *factor = node->operand[!k];
    const double size = fabs(factor->constant[0]);
    if (factor->form == GM_CONSTANT && factor->complexity == GM_REAL &&
        size > 0x1p-8 && size < 0x1p8 && node->operand[k]->type == node->type &&
        node->operand[k]->complexity == node->complexity)
      return k;
  }
  return -1;
}

/* Octave parses c * A * x as (c * A) * x.  If A is the larger, this computes
   c * (A * x) instead, as BLAS's alpha does, which reads A as it is stored. */
static gm_status multiply_rescaled(gm_session *session, product p,
                                   gm_node **result) {
  const size_t larger = p.factor[1]->elements > p.factor[0]->elements;
  const int k = scaled_operand(p.factor[larger]);
  if (k < 0)
    return multiply(session, p, result);
  GM_OWNED_NODE *scale = gm_retain(p.factor[larger]->operand[!k]);
  GM_OWNED_NODE *matrix = gm_retain(p.factor[larger]->operand[k]);
  GM_OWNED_NODE *unscaled = NULL;
  p.factor[larger] = matrix;
  p.is_rescaled = true;
  GM_TRY(multiply(session, p, &unscaled));
  return new_applied(session, GM_OP_TIMES, scale, unscaled, result);
}

gm_status gm_multiply(gm_session *session, gm_node *a, gm_node *b,
                      bool is_symmetric, gm_node **result) {
  const gm_class type = gm_class_of_sum(a->type, b->type);
  if (a->type > GM_LOGICAL || b->type > GM_LOGICAL || type > GM_SINGLE)
    return GM_UNSUPPORTED;
  GM_TRY(gm_resolve_complexity(session, a));
  GM_TRY(gm_resolve_complexity(session, b));
  GM_OWNED_NODE *left = NULL;
  GM_OWNED_NODE *right = NULL;
  GM_TRY(gm_new_converted(a, type, &left));
  GM_TRY(gm_new_converted(b, type, &right));
  GM_TRY(gm_schedule_operands(session, (gm_node *[]){left, right}, 2, 0));
  const product p = {{left, right},
                     a->size.extents[0],
                     a->size.extents[1],
                     b->size.extents[1],
                     .is_symmetric = is_symmetric};
  return (is_symmetric ? multiply : multiply_rescaled)(session, p, result);
}
