#include "runtime/binding.h"

#include <stdlib.h>

/* A dimension is copied with its gaps, as one contiguous block, if its stride
   is at most this many times the block's length so far. */
enum { MAX_SPREAD = 2 };

/* The range of coordinates that a box covers along one dimension of a program.
   A count of 0 means that the dimension is merged with the one before it, whose
   span then covers both. */
typedef struct {
  size_t first, count;
} span;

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
  ptrdiff_t offset, stride[GM_MAX_RANK];
} region;

static bool is_followed_by_neighbour(const gm_program *program, size_t k) {
  const gm_load *load = &program->load[k];
  return k + 1 < program->loads && load[1].type == load->type &&
         load[1].indexed == load->indexed && load[1].data == load->data &&
         load[1].offset == load->offset + 1 &&
         memcmp(load[1].stride, load->stride, sizeof load->stride) == 0;
}

/* Returns the remaining dimension with the smallest stride, or `rank` if none
   remains. */
static size_t next_dimension(const gm_load *load, const span *left,
                             size_t rank) {
  size_t best = rank;
  for (size_t dim = 0; dim < rank; dim++)
    if (left[dim].count > 0 && load->stride[dim] != 0 &&
        (best == rank || labs(load->stride[dim]) < labs(load->stride[best])))
      best = dim;
  return best;
}

/* Extends the region to cover the spans, taking the dimensions in order of
   increasing stride.  Those with small strides merge into one contiguous block,
   and each of the others becomes a strided dimension of the copy. */
static void cover(region *r, const gm_load *load, const span *spans,
                  size_t rank) {
  span left[GM_MAX_RANK];
  memcpy(left, spans, sizeof left);
  gm_view *view = &r->source;
  size_t repeating = 0;
  for (size_t dim; (dim = next_dimension(load, left, rank)) < rank;
       left[dim].count = 0) {
    const span own = spans[dim];
    const ptrdiff_t stride = load->stride[dim];
    const size_t pitch = (size_t)labs(stride);
    if (own.count == 1 ||
        (repeating == 0 && pitch <= MAX_SPREAD * view->extent[0])) {
      view->extent[0] += (own.count - 1) * pitch;
    } else {
      r->stride[dim] =
          (stride > 0 ? 1 : -1) * (ptrdiff_t)gm_stored_elements(view);
      view->extent[++repeating] = own.count;
      view->stride[repeating] = (ptrdiff_t)pitch;
    }
    const ptrdiff_t lowest =
        (ptrdiff_t)(stride > 0 ? own.first : own.first + own.count - 1);
    view->data = gm_element_at(view, lowest * stride);
    r->offset -= lowest * r->stride[dim];
  }
}

static region region_of(const gm_program_stage *stage, size_t k, gm_box box) {
  const gm_program *program = &stage->program;
  const gm_load *load = &program->load[k];
  const gm_storage storage = stage->storage[k];
  region r = {.loads = 1 + is_followed_by_neighbour(program, k)};
  r.source = gm_packed_view(
      load->data, gm_criteria_of_class(load->type, false).element_type,
      storage.device, (gm_shape){r.loads, 1, 1});
  memcpy(r.stride, load->stride, sizeof r.stride);
  if (load->indexed) {
    r.source.extent[0] = storage.bytes / gm_class_bytes(load->type);
    r.offset = load->offset;
    return r;
  }
  r.source.data = gm_element_at(&r.source, load->offset);
  span spans[GM_MAX_RANK] = {0};
  const size_t rows = program->row_dim;
  span_axis(spans, program, load, 0, rows, (span){box.slice, box.shape.inner});
  spans[rows] = (span){box.row, box.shape.axis};
  span_axis(spans, program, load, rows + 1, program->rank,
            (span){box.page, box.shape.outer});
  cover(&r, load, spans, program->rank);
  for (size_t dim = 1; dim < program->rank; dim++)
    if (spans[dim].count == 0)
      r.stride[dim] = r.stride[dim - 1] * (ptrdiff_t)program->extent[dim - 1];
  return r;
}

static bool needs_region(const gm_program_stage *stage, size_t k,
                         unsigned device) {
  return stage->program.load[k].data && stage->storage[k].device != device;
}

size_t gm_region_bytes(const gm_compiled *expression, gm_shape shape,
                       unsigned device, size_t bytes[GM_MAX_LOADS]) {
  memset(bytes, 0, GM_MAX_LOADS * sizeof *bytes);
  for (const gm_program_stage *stage = expression->stage;
       stage < expression->stage + expression->stages; stage++)
    for (size_t k = 0; k < stage->program.loads; k++)
      if (needs_region(stage, k, device)) {
        const region r = region_of(stage, k, (gm_box){.shape = shape});
        bytes[k] = gm_max(bytes[k], gm_padded(gm_stored_bytes(&r.source)));
        k += r.loads - 1;
      }
  size_t sum = 0;
  for (size_t k = 0; k < GM_MAX_LOADS; k++)
    sum += bytes[k];
  return sum;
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
    const region r = region_of(stage, k, box);
    copies[k] = (gm_region_copy){
        gm_arena_alloc_like(&(gm_arena){place, 0, memory->device}, &r.source),
        r.source};
    shared = k + r.loads;
    for (size_t part = 0; part < r.loads; part++) {
      gm_load *load = &program->load[k + part];
      load->data = place;
      load->offset = r.offset + (ptrdiff_t)part;
      memcpy(load->stride, r.stride, sizeof r.stride);
    }
  }
}
