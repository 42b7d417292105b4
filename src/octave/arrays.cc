#include "octave/arrays.hh"

#include <octave/ov-complex.h>
#include <octave/ov-cx-mat.h>
#include <octave/ov-flt-complex.h>
#include <octave/ov-flt-cx-mat.h>

#include "octave/host_pool.hh"

extern "C" {
#include "base/pages.h"
#include "base/system.h"
}

namespace gm {

gm_session *session;

namespace {

// Calls `body` with an empty array of Octave's class for this type.
template <class Body>
auto with_array(gm_array_type type, Body body) -> decltype(body(NDArray())) {
  switch (type.part_class) {
  case GM_DOUBLE:
    return type.is_complex ? body(ComplexNDArray()) : body(NDArray());
  case GM_SINGLE:
    return type.is_complex ? body(FloatComplexNDArray()) : body(FloatNDArray());
  case GM_I8:
    return body(int8NDArray());
  case GM_I16:
    return body(int16NDArray());
  case GM_I32:
    return body(int32NDArray());
  case GM_I64:
    return body(int64NDArray());
  case GM_U8:
    return body(uint8NDArray());
  case GM_U16:
    return body(uint16NDArray());
  case GM_U32:
    return body(uint32NDArray());
  case GM_U64:
    return body(uint64NDArray());
  case GM_LOGICAL:
    return body(boolNDArray());
  default:
    return body(charNDArray());
  }
}

// Makes a value that stays complex.  Octave's own constructors narrow a complex
// array to real if they can.
template <class Values> octave_value unnarrowed(const Values &values) {
  return values;
}

template <class Scalar, class Whole, class Values>
octave_value complex_value(const Values &values) {
  return values.numel() == 1 ? octave_value(new Scalar(values(0)))
                             : octave_value(new Whole(values));
}

octave_value unnarrowed(const ComplexNDArray &values) {
  return complex_value<octave_complex, octave_complex_matrix>(values);
}

octave_value unnarrowed(const FloatComplexNDArray &values) {
  return complex_value<octave_float_complex, octave_float_complex_matrix>(
      values);
}

// Allocates without zeroing.  Octave would zero the memory on one thread, which
// takes longer than most searches take to fill it.
template <class T, class Allocator>
Array<T, Allocator> uncleared(const Array<T, Allocator> &, gm_size size) {
  const size_t elements = gm_size_elements(size);
  T *data = Allocator().allocate(elements);
  gm_ask_for_huge_pages(data, elements * sizeof(T));
  return Array<T, Allocator>(data, dims_of(size));
}

// Exposes the allocation behind an Array, which is a protected member.
template <class T> struct SharedMemory : Array<T> {
  static octave_idx_type length(const Array<T> &values) {
    return (values.*&SharedMemory::m_rep)->m_len;
  }
  static octave_idx_type references(const Array<T> &values) {
    return (values.*&SharedMemory::m_rep)->m_count.value();
  }
};

// The number of arrays that share the elements of `x`, including itself.
octave_idx_type holders_of(const octave_value &x) {
  return with_array(type_of(x), [&](auto none) {
    const auto values = octave_value_extract<decltype(none)>(x);
    return SharedMemory<typename decltype(none)::element_type>::references(
               values) -
           1;
  });
}

// The number of elements in the allocation that `x` lies in.
octave_idx_type allocated_for(const octave_value &x) {
  return with_array(type_of(x), [&](auto none) {
    return SharedMemory<typename decltype(none)::element_type>::length(
        octave_value_extract<decltype(none)>(x));
  });
}

bool owns_all_elements(const octave_value &x) {
  return x.get_count() == 1 && holders_of(x) == 1 &&
         allocated_for(x) == x.numel();
}

} // namespace

gm_size size_of(dim_vector &dims) {
  static_assert(sizeof(octave_idx_type) == sizeof(size_t),
                "Octave must be 64-bit");
  return {size_t(dims.ndims()),
          reinterpret_cast<const size_t *>(&dims.xelem(0))};
}

dim_vector dims_of(gm_size size) {
  dim_vector dims = dim_vector::alloc(int(size.rank));
  for (size_t dim = 0; dim < size.rank; dim++)
    dims(int(dim)) = octave_idx_type(size.extents[dim]);
  return dims;
}

bool is_full_array(const octave_value &x) {
  return btyp_isarray(x.builtin_type()) && !x.issparse() &&
         !x.is_diag_matrix() && !x.is_perm_matrix();
}

gm_array_type type_of(const octave_value &x) {
  // In the order of builtin_type_t.
  static const gm_array_type types[] = {
      {GM_DOUBLE, false},  {GM_SINGLE, false}, {GM_DOUBLE, true},
      {GM_SINGLE, true},   {GM_I8, false},     {GM_I16, false},
      {GM_I32, false},     {GM_I64, false},    {GM_U8, false},
      {GM_U16, false},     {GM_U32, false},    {GM_U64, false},
      {GM_LOGICAL, false}, {GM_CHAR, false}};
  return types[x.builtin_type()];
}

// The prototypes are never destroyed, since a gpudata may outlive any static
// object.
const octave_value &prototype(gm_array_type type) {
  static const auto *const prototypes = [] {
    auto *made = new octave_value[GM_CLASSES][2];
    for (int k = 0; k < 2 * GM_CLASSES; k++)
      made[k / 2][k % 2] =
          with_array({gm_class(k / 2), k % 2 == 1},
                     [](auto none) { return unnarrowed(none); });
    return made;
  }();
  return prototypes[type.part_class][type.is_complex];
}

octave_value new_array(gm_array_type type, gm_size size) {
  const size_t elements = gm_size_elements(size);
  const octave_value pooled =
      elements * gm_type_bytes(type) < min_pooled_bytes
          ? octave_value()
          : take_from_pool(prototype(type).type_id(), elements);
  return with_array(type, [&](auto none) {
    using Values = decltype(none);
    return unnarrowed(
        Values(pooled.is_defined()
                   ? octave_value_extract<Values>(pooled).reshape(dims_of(size))
                   : uncleared(none, size)));
  });
}

void recycle(const octave_value &x) {
  if (x.is_undefined() || x.byte_size() < min_pooled_bytes ||
      x.type_id() != prototype(type_of(x)).type_id() || !owns_all_elements(x))
    return;
  // A new value has none of the properties that Octave cached in `x`.
  add_to_pool(with_array(type_of(x), [&](auto none) {
    return unnarrowed(octave_value_extract<decltype(none)>(x));
  }));
}

bool is_shared(const gm_host_array &host) {
  return holders_of(*static_cast<const octave_value *>(host.owner)) > 1;
}

gm_host_array share(const octave_value &x, gm_array_type type) {
  auto *owner = new octave_value(with_array(type, [&](auto none) {
    return unnarrowed(octave_value_extract<decltype(none)>(x));
  }));
  return {const_cast<void *>(owner->mex_get_data()), owner, [](void *held) {
            const std::unique_ptr<octave_value> last(
                static_cast<octave_value *>(held));
            recycle(*last);
          }};
}

// Returns a clone, so that the elements stay shared.  Octave may reallocate
// elements that nothing else shares.
octave_value value_of(const gm_host_array &host) {
  return static_cast<const octave_value *>(host.owner)->get_rep().clone();
}

Node new_leaf(const octave_value &x, bool is_gpudata) {
  dim_vector dims = x.dims();
  return new_node(gm_new_leaf, type_of(x), size_of(dims), share(x, type_of(x)),
                  is_gpudata);
}

octave_value without_parent(const octave_value &x) {
  return with_array(type_of(x), [&](auto none) {
    using Values = decltype(none);
    Values values = octave_value_extract<Values>(x);
    if (SharedMemory<typename Values::element_type>::length(values) >
        2 * values.numel())
      values.make_unique();
    return unnarrowed(values);
  });
}

} // namespace gm
