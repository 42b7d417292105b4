#include "runtime/binding.h"

#include <stdlib.h>

#include "ops/matmul.h"

/* A dimension is copied with its gaps, as one contiguous block, if its stride
   is at most this many times the block's length so far. */
enum { MAX_SPREAD = 2 };

/* The range of coordinates that a box covers along one dimension of a program.
   A count of 0 means that the dimension is merged with the one before it, whose
   span then covers both. */
typedef struct {
  size_t first, count;
} span;

/* The terms of a fold count as one more dimension. */
enum { TERM_DIM = GM_MAX_RANK, DIMS };

/* Converts `run`, a range of slices or of pages, to spans in dimensions `low`
   to `end` - 1.  Only the highest dimension is restricted and the lower ones
   are taken whole, so that the size of a region depends only on the length of
   the run. */
static void span_axis(span *spans, const gm_program *program,
                      const gm_load *load, size_t low, size_t end, span run) {
  if (low == end)
    return;
  const size_t *extents = program->extent;
  size_t top = end - 1;
  size_t extent = extents[top];
  while (top > low && load->stride[top] ==
                          load->stride[top - 1] * (ptrdiff_t)extents[top - 1])
    extent *= extents[--top];
  size_t below = 1;
  for (size_t dim = low; dim < top; below *= extents[dim++])
    spans[dim] = (span){0, extents[dim]};
  const size_t count = gm_min(extent, gm_ceil_div(run.count - 1, below) + 1);
  spans[top] = (span){gm_min(run.first / below, extent - count), count};
}

typedef struct {
  gm_view source;
  size_t loads; /* 2 if real and imaginary parts share the region, else 1 */
  /* How the first of those loads addresses a packed copy of the region. */
  ptrdiff_t offset, stride[DIMS];
} region;

static bool is_followed_by_neighbour(const gm_program_stage *stage, size_t k) {
  const gm_program *program = &stage->program;
  const gm_load *load = &program->load[k];
  return k + 1 < program->loads && load[1].type == load->type &&
         load[1].indexed == load->indexed && load[1].data == load->data &&
         load[1].offset == load->offset + 1 &&
         load[1].term_stride == load->term_stride &&
         stage->storage[k + 1].terms == stage->storage[k].terms &&
         memcmp(load[1].stride, load->stride, sizeof load->stride) == 0;
}

/* Returns the remaining dimension with the smallest stride, or DIMS if none
   remains. */
static size_t next_dimension(const ptrdiff_t *stride, const span *left) {
  size_t best = DIMS;
  for (size_t dim = 0; dim < DIMS; dim++)
    if (left[dim].count > 0 && stride[dim] != 0 &&
        (best == DIMS || labs(stride[dim]) < labs(stride[best])))
      best = dim;
  return best;
}

static ptrdiff_t lowest_coordinate(span own, ptrdiff_t stride) {
  return (ptrdiff_t)(stride > 0 ? own.first : own.first + own.count - 1);
}

/* Extends the region to cover the spans, taking the dimensions in order of
   increasing stride.  Those with small strides merge into one contiguous block,
   and each of the others becomes a strided dimension of the copy.  A view has
   too few dimensions for all of a program's and a fold's, so in that case the
   first is merged whatever its stride. */
static void cover(region *r, const span *spans) {
  span left[DIMS];
  memcpy(left, spans, sizeof left);
  gm_view *view = &r->source;
  size_t repeating = 0;
  size_t unplaced = 0;
  for (size_t dim = 0; dim < DIMS; dim++)
    unplaced += spans[dim].count > 1;
  for (size_t dim; (dim = next_dimension(r->stride, left)) < DIMS;
       left[dim].count = 0) {
    const span own = spans[dim];
    const ptrdiff_t stride = r->stride[dim];
    const size_t pitch = (size_t)labs(stride);
    if (own.count == 1 || unplaced-- == GM_MAX_RANK ||
        (repeating == 0 && pitch <= MAX_SPREAD * view->extent[0])) {
      view->extent[0] += (own.count - 1) * pitch;
    } else {
      r->stride[dim] =
          (stride > 0 ? 1 : -1) * (ptrdiff_t)gm_stored_elements(view);
      view->extent[++repeating] = own.count;
      view->stride[repeating] = (ptrdiff_t)pitch;
    }
    const ptrdiff_t lowest = lowest_coordinate(own, stride);
    view->data = gm_element_at(view, lowest * stride);
    r->offset -= lowest * r->stride[dim];
  }
}

/* Starts a region with the load's own strides, and finds the spans of the
   box. */
static region region_in(const gm_program_stage *stage, size_t k, gm_box box,
                        span spans[DIMS]) {
  const gm_program *program = &stage->program;
  const gm_load *load = &program->load[k];
  region r = {.loads = 1 + is_followed_by_neighbour(stage, k)};
  memcpy(r.stride, load->stride, sizeof load->stride);
  r.stride[TERM_DIM] = load->term_stride;
  memset(spans, 0, DIMS * sizeof *spans);
  const size_t rows = program->row_dim;
  span_axis(spans, program, load, 0, rows, (span){box.slice, box.shape.inner});
  spans[rows] = (span){box.row, box.shape.axis};
  span_axis(spans, program, load, rows + 1, program->rank,
            (span){box.page, box.shape.outer});
  spans[TERM_DIM].count = stage->storage[k].terms;
  return r;
}

static region copied_region(const gm_program_stage *stage, size_t k,
                            gm_box box) {
  const gm_program *program = &stage->program;
  const gm_load *load = &program->load[k];
  const gm_storage storage = stage->storage[k];
  span spans[DIMS];
  region r = region_in(stage, k, box, spans);
  r.source = gm_packed_view(
      load->data, gm_criteria_of_class(load->type, false).element_type,
      storage.device, (gm_shape){r.loads, 1, 1});
  if (load->indexed) {
    r.source.extent[0] = storage.bytes / gm_class_bytes(load->type);
    r.offset = load->offset;
    return r;
  }
  r.source.data = gm_element_at(&r.source, load->offset);
  cover(&r, spans);
  for (size_t dim = 1; dim < program->rank; dim++)
    if (spans[dim].count == 0)
      r.stride[dim] = r.stride[dim - 1] * (ptrdiff_t)program->extent[dim - 1];
  return r;
}

/* The region of a matrix product is a range of its panels.  The source is a
   lazy view, whose `first` is the first column.  With `anywhere`, it has as
   many panels as a box of this shape could need at any position. */
static region computed_region(const gm_program_stage *stage, size_t k,
                              gm_box box, bool anywhere) {
  const gm_load *load = &stage->program.load[k];
  const gm_lazy_matmul *matmul = stage->storage[k].matmul;
  span spans[DIMS];
  region r = region_in(stage, k, box, spans);
  r.source = matmul->whole.out;
  const size_t columns = r.source.extent[GM_ROWS];
  const size_t column_reals =
      r.source.extent[GM_SLICES] * (1 + gm_is_complex(r.source.element_type));
  const size_t panel_reals = matmul->panel_columns * column_reals;
  ptrdiff_t lowest = load->offset;
  size_t reach = r.loads - 1;
  for (size_t dim = 0; dim < DIMS; dim++)
    if (spans[dim].count > 0) {
      lowest += lowest_coordinate(spans[dim], r.stride[dim]) * r.stride[dim];
      reach += (spans[dim].count - 1) * (size_t)labs(r.stride[dim]);
    }
  if (!load->indexed) {
    const size_t start = anywhere ? panel_reals - 1 : (size_t)lowest;
    r.source.first = start / panel_reals * matmul->panel_columns;
    const size_t end =
        ((start + reach) / panel_reals + 1) * matmul->panel_columns;
    r.source.extent[GM_ROWS] = gm_min(end, columns) - r.source.first;
  }
  r.offset = load->offset - (ptrdiff_t)(r.source.first * column_reals);
  return r;
}

static bool needs_region(const gm_program_stage *stage, size_t k,
                         unsigned device) {
  return stage->storage[k].matmul ||
         (stage->program.load[k].data && stage->storage[k].device != device);
}

gm_regions gm_regions_of(const gm_compiled *expression, gm_shape shape,
                         unsigned device) {
  gm_regions regions = {0};
  size_t copied[GM_MAX_LOADS] = {0};
  const gm_box box = {.shape = shape};
  for (const gm_program_stage *stage = expression->stage;
       stage < expression->stage + expression->stages; stage++)
    for (size_t k = 0; k < stage->program.loads; k++) {
      if (!needs_region(stage, k, device))
        continue;
      const gm_lazy_matmul *matmul = stage->storage[k].matmul;
      const region r = matmul ? computed_region(stage, k, box, true)
                              : copied_region(stage, k, box);
      const size_t bytes = gm_padded(gm_stored_bytes(&r.source));
      regions.bytes[k] = gm_max(regions.bytes[k], bytes);
      if (matmul)
        regions.panels +=
            gm_ceil_div(r.source.extent[GM_ROWS], matmul->panel_columns);
      else
        copied[k] = gm_max(copied[k], bytes);
      k += r.loads - 1;
    }
  for (size_t k = 0; k < GM_MAX_LOADS; k++) {
    regions.computed_bytes += regions.bytes[k] - copied[k];
    regions.copied_bytes += copied[k];
  }
  return regions;
}

static char *temporary_at(const gm_binding_memory *memory, gm_box box,
                          uint32_t temporary) {
  return memory->temporaries + (temporary - 1) * gm_temporary_bytes(box.shape);
}

gm_view gm_temporary_of(const gm_program_stage *stage, gm_box box,
                        const gm_binding_memory *memory) {
  return gm_packed_view(
      temporary_at(memory, box, stage->temporary),
      gm_criteria_of_class(stage->program.result, false).element_type,
      memory->device, box.shape);
}

/* A temporary holds only the box's elements, without gaps. */
static void address_temporary(const gm_program *program, gm_box box,
                              gm_load *load) {
  const size_t row = box.shape.inner;
  const size_t page = row * box.shape.axis;
  load->offset = -(ptrdiff_t)(box.slice + box.row * row + box.page * page);
  for (size_t dim = 0, stride = 1; dim < program->rank; dim++) {
    const bool is_rows = dim == program->row_dim;
    load->stride[dim] = (ptrdiff_t)(is_rows ? row : stride);
    stride = is_rows ? page : stride * program->extent[dim];
  }
}

void gm_bind(const gm_program_stage *stage, gm_box box,
             const gm_binding_memory *memory, gm_program *program,
             gm_region_copy copies[GM_MAX_LOADS]) {
  *program = stage->program;
  char *place = memory->regions;
  for (size_t k = 0, shared = 0; k < program->loads;
       place += memory->region_bytes[k++]) {
    copies[k].from.data = NULL;
    if (stage->storage[k].temporary) {
      program->load[k].data =
          temporary_at(memory, box, stage->storage[k].temporary);
      address_temporary(program, box, &program->load[k]);
    }
    if (k < shared || !needs_region(stage, k, memory->device))
      continue;
    const region r = stage->storage[k].matmul
                         ? computed_region(stage, k, box, false)
                         : copied_region(stage, k, box);
    copies[k] = (gm_region_copy){
        gm_arena_alloc_like(&(gm_arena){place, 0, memory->device}, &r.source),
        r.source};
    shared = k + r.loads;
    for (size_t part = 0; part < r.loads; part++) {
      gm_load *load = &program->load[k + part];
      load->data = place;
      load->offset = r.offset + (ptrdiff_t)part;
      memcpy(load->stride, r.stride, sizeof load->stride);
      load->term_stride = r.stride[TERM_DIM];
    }
  }
}
