#include "base/view.h"

gm_view gm_packed_view(const void *data, gm_element_type element_type,
                       unsigned device, gm_shape shape) {
  gm_view view = {(void *)data, .element_type = element_type, .device = device,
                  .extent = {shape.inner, shape.axis, shape.outer},
                  .stride = {1, (ptrdiff_t)shape.inner,
                             (ptrdiff_t)(shape.inner * shape.axis)}};
  for (size_t dim = GM_AXES; dim < GM_MAX_RANK; dim++)
    view.extent[dim] = 1;
  return view;
}

gm_view gm_packed(const gm_view *view) {
  gm_view packed = *view;
  for (size_t dim = 0, stride = 1; dim < GM_MAX_RANK; dim++)
    if (view->stride[dim] != 0) {
      packed.stride[dim] = (ptrdiff_t)stride;
      stride *= view->extent[dim];
    }
  return packed;
}

bool gm_is_packed(const gm_view *view) {
  const gm_view packed = gm_packed(view);
  for (size_t dim = 0; dim < GM_MAX_RANK; dim++)
    if (view->extent[dim] > 1 && view->stride[dim] != packed.stride[dim])
      return false;
  return true;
}

size_t gm_stored_elements(const gm_view *view) {
  size_t elements = view->data != NULL;
  for (size_t dim = 0; dim < GM_MAX_RANK; dim++)
    elements *= view->stride[dim] != 0 ? view->extent[dim] : 1;
  return elements;
}

static gm_view moved(const gm_view *view, ptrdiff_t offset) {
  gm_view result = *view;
  if (view->is_lazy)
    result.first += (size_t)offset;
  else if (view->data)
    result.data = gm_element_at(view, offset);
  result.indices = view->indices ? view->indices + offset : NULL;
  return result;
}

gm_view gm_view_in(const gm_view *view, gm_box box) {
  const size_t slice = view->stride[GM_SLICES] != 0 ? box.slice : 0;
  gm_view result = moved(view, gm_offset(view, slice, box.row, box.page));
  result.extent[GM_SLICES] = box.shape.inner;
  result.extent[GM_ROWS] = box.shape.axis;
  result.extent[GM_PAGES] = box.shape.outer;
  return result;
}

bool gm_is_same_view(const gm_view *a, const gm_view *b) {
  return a->data == b->data && a->indices == b->indices &&
         a->first == b->first && a->element_type == b->element_type &&
         memcmp(a->extent, b->extent, sizeof a->extent) == 0 &&
         memcmp(a->stride, b->stride, sizeof a->stride) == 0;
}

gm_view gm_flipped(const gm_view *view) {
  gm_view result =
      moved(view, gm_offset(view, 0, view->extent[GM_ROWS] - 1, 0));
  result.stride[GM_ROWS] *= -1;
  return result;
}

gm_view gm_indices_of(const gm_view *view) {
  gm_view result = *view;
  result.data = view->indices;
  result.indices = NULL;
  result.element_type = GM_REAL64;
  return result;
}

static bool continues(const gm_view *joined, size_t last, ptrdiff_t stride) {
  return stride == joined->stride[last] * (ptrdiff_t)joined->extent[last];
}

void gm_join_dimensions(gm_view *to, gm_view *from) {
  const gm_view given[] = {*to, *from};
  *to = gm_packed_view(to->data, to->element_type, to->device,
                       (gm_shape){1, 1, 1});
  *from = gm_packed_view(from->data, from->element_type, from->device,
                         (gm_shape){1, 1, 1});
  for (size_t dim = 0, last = 0; dim < GM_MAX_RANK; dim++) {
    if (given[0].extent[dim] == 1 || given[0].stride[dim] == 0)
      continue;
    if (!continues(to, last, given[0].stride[dim]) ||
        !continues(from, last, given[1].stride[dim])) {
      to->stride[++last] = given[0].stride[dim];
      from->stride[last] = given[1].stride[dim];
    }
    from->extent[last] = to->extent[last] *= given[0].extent[dim];
  }
}

size_t gm_plane_count(const gm_view *view) {
  size_t count = 1;
  for (size_t dim = GM_PAGES; dim < GM_MAX_RANK; dim++)
    count *= view->extent[dim];
  return count;
}

gm_view gm_plane(const gm_view *view, size_t number) {
  ptrdiff_t offset = 0;
  for (size_t dim = GM_PAGES; number > 0; number /= view->extent[dim++])
    offset += (ptrdiff_t)(number % view->extent[dim]) * view->stride[dim];
  gm_view plane = moved(view, offset);
  for (size_t dim = GM_PAGES; dim < GM_MAX_RANK; dim++)
    plane.extent[dim] = 1;
  return plane;
}

void gm_copy_plane_on_host(const gm_view *to, const gm_view *from) {
  for (size_t row = 0; row < to->extent[GM_ROWS]; row++)
    memcpy(gm_element_at(to, gm_offset(to, 0, row, 0)),
           gm_element_at(from, gm_offset(from, 0, row, 0)),
           to->extent[GM_SLICES] * gm_element_bytes(to->element_type));
}
