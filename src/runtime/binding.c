#include "runtime/binding.h"

#include <stdlib.h>

#include "ops/evaluate.h"
#include "ops/expression.h"

/* Gaps are copied too, while they are no wider than what lies between them. */
enum { MAX_SPREAD = 2 };

/* The coordinates that a box takes along one dimension of a program.  With a
   count of 0, the dimension continues the one before it, whose span runs on
   through both. */
typedef struct {
  size_t first, count;
} span;

/* A run of slices, rows or pages, whose numbers count through the dimensions
   from `low` to before `end`.  Only the highest is cut, so that every run of
   one length has a region of one size. */
static void span_axis(span *spans, const gm_program *program,
                      const gm_load *load, size_t low, size_t end, span run) {
  if (low == end)
    return;
  const size_t *extents = program->extent;
  size_t top = end - 1;
  size_t extent = extents[top];
  while (top > low &&
         load->step[top] == load->step[top - 1] * (ptrdiff_t)extents[top - 1])
    extent *= extents[--top];
  size_t below = 1;
  for (size_t dim = low; dim < top; below *= extents[dim++])
    spans[dim] = (span){0, extents[dim]};
  const size_t count = gm_least(extent, gm_ceil_div(run.count - 1, below) + 1);
  spans[top] = (span){gm_least(run.first / below, extent - count), count};
}

typedef struct {
  gm_view source;
  size_t loads; /* that share it: the two parts of complex numbers do */
  /* How the first of them reads a packed copy of it. */
  ptrdiff_t offset, step[GM_MAX_RANK];
} region;

static bool is_followed_by_neighbour(const gm_compiled *expression, size_t k) {
  const gm_load *load = &expression->program.load[k];
  const gm_storage *storage = &expression->storage[k];
  return k + 1 < expression->program.loads && load[1].type == load->type &&
         load[1].indexed == load->indexed && storage[1].data == storage->data &&
         storage[1].bytes == storage->bytes &&
         load[1].data ==
             (const char *)load->data + gm_class_bytes(load->type) &&
         memcmp(load[1].step, load->step, sizeof load->step) == 0;
}

/* The dimension with the shortest step among those left, or the rank. */
static size_t next_dimension(const gm_load *load, const span *left,
                             size_t rank) {
  size_t best = rank;
  for (size_t dim = 0; dim < rank; dim++)
    if (left[dim].count > 0 && load->step[dim] != 0 &&
        (best == rank || labs(load->step[dim]) < labs(load->step[best])))
      best = dim;
  return best;
}

/* Goes through the dimensions in the order of memory.  Those with short steps
   make one contiguous stretch, and each of the others repeats it. */
static void cover(region *r, const gm_load *load, const span *spans,
                  size_t rank) {
  span left[GM_MAX_RANK];
  memcpy(left, spans, sizeof left);
  gm_view *view = &r->source;
  size_t repeating = 0;
  for (size_t dim; (dim = next_dimension(load, left, rank)) < rank;
       left[dim].count = 0) {
    const span own = spans[dim];
    const ptrdiff_t step = load->step[dim];
    const size_t pitch = (size_t)labs(step);
    if (own.count == 1 ||
        (repeating == 0 && pitch <= MAX_SPREAD * view->extent[0])) {
      view->extent[0] += (own.count - 1) * pitch;
    } else {
      r->step[dim] = (step > 0 ? 1 : -1) * (ptrdiff_t)gm_stored_elements(view);
      view->extent[++repeating] = own.count;
      view->step[repeating] = (ptrdiff_t)pitch;
    }
    const ptrdiff_t lowest =
        (ptrdiff_t)(step > 0 ? own.first : own.first + own.count - 1);
    view->data = gm_element_at(view, lowest * step);
    r->offset -= lowest * r->step[dim];
  }
}

static region region_of(const gm_compiled *expression, size_t k, gm_box box) {
  const gm_program *program = &expression->program;
  const gm_load *load = &program->load[k];
  const gm_storage storage = expression->storage[k];
  const size_t bytes = gm_class_bytes(load->type);
  region r = {.loads = 1 + is_followed_by_neighbour(expression, k)};
  r.source =
      gm_packed_view(load->data, gm_criteria_of_class(load->type, false).kind,
                     storage.card, (gm_shape){r.loads, 1, 1});
  memcpy(r.step, load->step, sizeof r.step);
  if (load->indexed) {
    r.source.data = (void *)storage.data;
    r.source.extent[0] = storage.bytes / bytes;
    r.offset = ((const char *)load->data - (const char *)storage.data) /
               (ptrdiff_t)bytes;
    return r;
  }
  span spans[GM_MAX_RANK] = {0};
  const size_t rows = program->row_dim;
  span_axis(spans, program, load, 0, rows, (span){box.slice, box.shape.stride});
  spans[rows] = (span){box.row, box.shape.length};
  span_axis(spans, program, load, rows + 1, program->rank,
            (span){box.page, box.shape.count});
  cover(&r, load, spans, program->rank);
  for (size_t dim = 1; dim < program->rank; dim++)
    if (spans[dim].count == 0)
      r.step[dim] = r.step[dim - 1] * (ptrdiff_t)program->extent[dim - 1];
  return r;
}

size_t gm_region_bytes(const gm_compiled *expression, gm_shape shape,
                       unsigned card, size_t bytes[GM_MAX_LOADS]) {
  memset(bytes, 0, GM_MAX_LOADS * sizeof *bytes);
  size_t sum = 0;
  for (size_t k = 0; k < expression->program.loads; k++)
    if (expression->storage[k].card != card) {
      const region r = region_of(expression, k, (gm_box){.shape = shape});
      sum += bytes[k] = gm_padded(gm_stored_bytes(&r.source));
      k += r.loads - 1;
    }
  return sum;
}

/* A region that is the same as the last tile's is still there. */
// NOLINTNEXTLINE(misc-no-recursion): a copy has no expression
gm_status gm_bind(gm_binding *binding, const gm_runtime *runtime,
                  const gm_tile *tile, char *memory,
                  const size_t room[GM_MAX_LOADS]) {
  const gm_compiled *expression = tile->task->expression;
  for (size_t k = 0; k < expression->program.loads; memory += room[k++]) {
    if (room[k] == 0)
      continue;
    const region r =
        region_of(expression, k, gm_unformed_box(gm_unformed_input(tile)));
    const gm_view copy =
        gm_take_like(&(gm_arena){memory, 0, tile->plan->card}, &r.source);
    if (memcmp(&r.source, &binding->copied[k], sizeof r.source) != 0)
      GM_TRY(gm_copy(runtime, &copy, &r.source));
    binding->copied[k] = r.source;
    for (size_t part = 0; part < r.loads; part++) {
      gm_load *load = &binding->program.load[k + part];
      load->data = gm_element_at(&copy, r.offset + (ptrdiff_t)part);
      memcpy(load->step, r.step, sizeof r.step);
    }
  }
  return GM_OK;
}
