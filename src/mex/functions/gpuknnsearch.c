/* gpuknnsearch.  The kernels take three distances between real points.  Other
   distances, other points and "IncludeTies" go to helpers in inst/, which
   reduce them to those searches or to expressions. */

#include <math.h>

#include "mex/functions/functions.h"
#include "mex/support/distances.h"
#include "mex/support/outputs.h"
#include "mex/support/pairs.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"

enum { POINTS, QUERIES };
static const char *const names[] = {"X", "Q"};

static void check_sizes(gm_node *const operands[2]) {
  for (size_t k = 0; k < 2; k++)
    if (operands[k]->size.rank > 2)
      gm_raise(GM_NONCONFORMANT,
               "%s must be a matrix with a point in each row, not %s", names[k],
               gm_size_text(operands[k]->size));
  const size_t columns[] = {operands[POINTS]->size.extents[1],
                            operands[QUERIES]->size.extents[1]};
  if (columns[POINTS] != columns[QUERIES])
    gm_raise(GM_NONCONFORMANT,
             "X has %zu columns and Q has %zu; each row is a point",
             columns[POINTS], columns[QUERIES]);
}

/* Points with no coordinates all coincide, as if each had a single 0. */
static gm_node *coordinates_of(gm_session *session, gm_node *given,
                               gm_class type) {
  if (given->size.extents[1] == 0)
    return gm_node_of(
        session,
        gm_new_zeros((gm_array_type){type, false},
                     (gm_size){2, (size_t[]){given->size.extents[0], 1}}));
  return given->type == type ? given
                             : gm_unary(session, (gm_operator)type, given);
}

static void take_roots(const gm_view *squares) {
  const size_t count = gm_stored_elements(squares);
  if (squares->element_type == GM_REAL32)
    for (float *x = squares->data, *end = x + count; x < end; x++)
      *x = sqrtf(*x);
  else
    for (double *x = squares->data, *end = x + count; x < end; x++)
      *x = sqrt(*x);
}

/* The search ranks by distance, so the distances are allocated even if the
   caller does not ask for them. */
static gm_view make_outputs(const gm_output_form *form, gm_call call,
                            gm_class type) {
  gm_require_room(form->size,
                  form->keep ? 0 : sizeof(double) + gm_class_bytes(type));
  gm_view views[2];
  gm_new_outputs(form, 2, (gm_array_type[]){{GM_DOUBLE, false}, {type, false}},
                 call.out, views);
  views[1].indices = views[0].data;
  return views[1];
}

static bool fits_single(const gm_node *x) {
  return x->type == GM_SINGLE || gm_class_bytes(x->type) < sizeof(float);
}

typedef struct {
  gm_session *session;
  gm_call call;
  gm_node *operands[2];
  gm_distance distance;
  size_t k;
  gm_class result, working; /* the class of the distances, and their ranking */
  bool keep;
} search;

static bool is_empty(const search *s) {
  return s->k == 0 || s->operands[QUERIES]->size.extents[0] == 0;
}

static bool suits_kernels(const search *s) {
  bool suits = gm_has_kernel(&s->distance);
  for (size_t k = 0; k < 2; k++)
    suits &= s->operands[k]->complexity == GM_REAL &&
             s->operands[k]->type != GM_I64 && s->operands[k]->type != GM_U64;
  return suits || is_empty(s) ||
         (s->operands[POINTS]->size.extents[1] == 0 &&
          s->distance.name != GM_DISTANCE_FUNCTION);
}

static void run_kernels(search *s) {
  gm_session *session = s->session;
  const size_t extents[] = {s->operands[QUERIES]->size.extents[0], s->k};
  gm_pair pair = {.device = GM_HOST};
  if (!is_empty(s)) {
    for (size_t k = 0; k < 2; k++)
      s->operands[k] = coordinates_of(session, s->operands[k], s->working);
    pair = gm_view_pair(session, s->operands);
  }
  const gm_output_form form = {
      session, s->keep, pair.device, {2, extents}, {extents[0], extents[1], 1}};
  const gm_view out = make_outputs(&form, s->call, s->working);
  session->last = GM_CPU;
  if (is_empty(s))
    return;
  const gm_metric metric = gm_metric_of(&s->distance);
  gm_task task =
      gm_nearest_task(&metric, &pair.view[POINTS], &pair.view[QUERIES], &out);
  task.expression = pair.expression;
  task.lazy_input = pair.lazy_input;
  gm_require(gm_run(session, &task, pair.device));

  if (s->call.outputs < 2 || s->distance.name != GM_DISTANCE_EUCLIDEAN)
    return;
  if (out.device == GM_HOST) {
    take_roots(&out);
    return;
  }
  gm_node *squares = gm_node_of(session, s->call.out[1]);
  squares->facts |= GM_NONE_NEGATIVE;
  s->call.out[1] = gm_wrap_node(gm_unary(session, GM_OP_SQRT, squares));
}

static void delegate_distance(const search *s) {
  const gm_call call = s->call;
  const mxArray *arguments[] = {
      call.in[POINTS],
      call.in[QUERIES],
      mxCreateDoubleScalar((double)s->k),
      s->distance.value,
      s->distance.parameter,
      mxCreateString(s->working == GM_SINGLE ? "single" : "double"),
      mxCreateLogicalScalar(s->keep)};
  gm_delegate(call, "__gpuminmax_distance__", GM_COUNT(arguments), arguments);
}

static void delegate_ties(const search *s) {
  const char *option = s->distance.parameter_name;
  const mxArray *arguments[] = {s->call.in[POINTS],
                                s->call.in[QUERIES],
                                mxCreateDoubleScalar((double)s->k),
                                mxCreateString("Distance"),
                                s->distance.value,
                                mxCreateString(option ? option : ""),
                                s->distance.parameter};
  gm_delegate(s->call, "__gpuminmax_ties__",
              (int)GM_COUNT(arguments) - (option ? 0 : 2), arguments);
}

static void convert_distances(const search *s) {
  mxArray **distances = &s->call.out[1];
  if (s->call.outputs < 2 || s->result != GM_SINGLE)
    return;
  *distances = gm_is_gpudata(*distances)
                   ? gm_wrap_node(gm_unary(s->session, GM_OP_SINGLE,
                                           gm_node_of(s->session, *distances)))
                   : gm_apply("single", *distances);
}

static bool flag_of(const mxArray *given, const char *name) {
  if (given && isnan(gm_number(given)))
    gm_raise(GM_INVALID_OPTION, "\"%s\" must be followed by true or false",
             name);
  return given && gm_number(given) != 0;
}

static void check_ignored_options(const gm_options *options) {
  flag_of(options->value[GM_SORT_INDICES], "SortIndices");
  const mxArray *bucket = options->value[GM_BUCKET_SIZE];
  if (bucket && !gm_is_whole(gm_number(bucket), 0))
    gm_raise(GM_INVALID_OPTION,
             "\"BucketSize\" must be followed by a whole number from 0");
}

void gm_gpuknnsearch(gm_session *session, gm_call call) {
  search s = {session, .call = call};
  const gm_options options = gm_read_pair(session, call, names[QUERIES],
                                          GM_NEAREST_TOPICS, s.operands);
  check_ignored_options(&options);
  check_sizes(s.operands);
  const gm_node *points = s.operands[POINTS];
  const gm_node *queries = s.operands[QUERIES];
  s.distance = gm_distance_of(&options);
  s.k = (size_t)fmin(fmax(options.neighbours, 1),
                     (double)points->size.extents[0]);
  s.result = points->type == GM_SINGLE || queries->type == GM_SINGLE
                 ? GM_SINGLE
                 : GM_DOUBLE;
  s.working =
      fits_single(points) && fits_single(queries) ? s.result : GM_DOUBLE;
  s.keep = options.keep;

  if (flag_of(options.value[GM_INCLUDE_TIES], "IncludeTies")) {
    delegate_ties(&s);
    return;
  }
  if (suits_kernels(&s)) {
    run_kernels(&s);
  } else {
    gm_require_room((gm_size){2, (size_t[]){queries->size.extents[0], s.k}},
                    2 * sizeof(double));
    delegate_distance(&s);
  }
  convert_distances(&s);
  if (s.keep)
    gm_keep_outputs(call);
}
