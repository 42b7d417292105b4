// The gpudata type: a value that Octave treats as an ordinary array.
//
// It has its own type id, so that operators dispatch to it, but it reports the
// class and the type name of its array.  It holds that array, a node of the
// graph, or both.  A small gpudata never needs a node, and a lazy one gets its
// array only when something asks for the values.
//
// Octave's GUI asks for the size and class of variables from another thread,
// and may drop the last reference there.  Nothing is ever computed on that
// thread.

#pragma once

#include <atomic>

#include "octave/arrays.hh"

namespace gm {

class Gpudata final : public octave_base_value {
public:
  // `values` is a full array.
  explicit Gpudata(const octave_value &values);
  // For a character array, `quote` says whether it is single- or double-quoted.
  Gpudata(Node node, char quote);
  ~Gpudata() override;

  // Adds the type to Octave, and returns its id.
  static int register_type(octave::type_info &types);
  static bool is_registered() { return s_type_id >= 0; }

  // Whether MATLAB's names are on (see gpuarray/gpuarray.h).
  static inline bool is_gpuarray = false;

  // Null if `x` is something else.
  static const Gpudata *in(const octave_value &x) {
    return x.type_id() == s_type_id ? static_cast<const Gpudata *>(&x.get_rep())
                                    : nullptr;
  }

  // The ordinary array, computed and downloaded if need be.
  const octave_value &values() const {
    return m_has_values ? m_values : fetch_values();
  }
  // Whether `values ()` can return without computing or downloading anything.
  bool has_values() const { return m_has_values || adopt_host_copy(); }
  gm_node *node() const;
  char quote() const { return like_real().is_sq_string() ? '\'' : m_quote; }

  int type_id() const override { return s_type_id; }
  bool is_instance_of(const std::string &name) const override {
    return name == "gpudata" || (is_gpuarray && name == "gpuArray");
  }
  octave_base_value *clone() const override;
  octave_base_value *empty_clone() const override;
  type_conv_info numeric_conversion_function() const override;
  void maybe_economize() override;
  octave_value full_value() const override { return self(); }

  // These need no values.
  dim_vector dims() const override;
  octave_idx_type numel() const override;
  size_t byte_size() const override;
  bool is_sq_string() const override { return is_string() && quote() == '\''; }
  void short_disp(std::ostream &out) const override;

#define GM_ANSWER_AS(array, name)                                              \
  auto name() const->decltype(octave_base_value::name()) override {            \
    return (array).name();                                                     \
  }
#define GM_BY_CLASS(name) GM_ANSWER_AS(like_real(), name)
#define GM_BY_TYPE(name) GM_ANSWER_AS(like(), name)
#define GM_BY_VALUES(name) GM_ANSWER_AS(array(), name)
#define GM_CONVERSION(name)                                                    \
  auto name(bool force = false)                                                \
      const->decltype(octave_base_value::name()) override {                    \
    return array().name(force);                                                \
  }
#define GM_INTEGER_CLASS(type)                                                 \
  GM_BY_CLASS(is_##type##_type)                                                \
  GM_BY_VALUES(type##_array_value)                                             \
  GM_BY_VALUES(type##_scalar_value)                                            \
  octave_value as_##type() const override;

  // clang-format off
  GM_BY_CLASS(class_name) GM_BY_CLASS(is_defined) GM_BY_CLASS(is_constant)
  GM_BY_CLASS(isnumeric) GM_BY_CLASS(isfloat) GM_BY_CLASS(isinteger)
  GM_BY_CLASS(islogical) GM_BY_CLASS(is_string) GM_BY_CLASS(is_char_matrix)
  GM_BY_CLASS(is_double_type) GM_BY_CLASS(is_single_type)
  GM_BY_CLASS(is_matrix_type) GM_BY_CLASS(is_bool_matrix)
  GM_BY_CLASS(is_scalar_type) GM_BY_CLASS(is_bool_scalar)
  GM_BY_CLASS(is_real_scalar) GM_BY_CLASS(is_complex_scalar)
  GM_INTEGER_CLASS(int8) GM_INTEGER_CLASS(uint8)
  GM_INTEGER_CLASS(int16) GM_INTEGER_CLASS(uint16)
  GM_INTEGER_CLASS(int32) GM_INTEGER_CLASS(uint32)
  GM_INTEGER_CLASS(int64) GM_INTEGER_CLASS(uint64)

  // These may take a pass over the elements, to see whether any is complex.
  GM_BY_TYPE(builtin_type) GM_BY_TYPE(isreal) GM_BY_TYPE(iscomplex)
  GM_BY_TYPE(is_real_matrix) GM_BY_TYPE(is_complex_matrix)

  // These gather the values.
  GM_BY_VALUES(nnz) GM_BY_VALUES(nzmax) GM_BY_VALUES(matrix_type)
  GM_BY_VALUES(mex_get_data) GM_BY_VALUES(perm_matrix_value)
  GM_BY_VALUES(cellstr_value) GM_BY_VALUES(xstring_value)
  GM_CONVERSION(double_value) GM_CONVERSION(float_value)
  GM_CONVERSION(scalar_value) GM_CONVERSION(float_scalar_value)
  GM_CONVERSION(complex_value) GM_CONVERSION(float_complex_value)
  GM_CONVERSION(matrix_value) GM_CONVERSION(float_matrix_value)
  GM_CONVERSION(complex_matrix_value) GM_CONVERSION(float_complex_matrix_value)
  GM_CONVERSION(array_value) GM_CONVERSION(float_array_value)
  GM_CONVERSION(complex_array_value) GM_CONVERSION(float_complex_array_value)
  GM_CONVERSION(bool_value) GM_CONVERSION(bool_matrix_value)
  GM_CONVERSION(bool_array_value) GM_CONVERSION(index_vector)
  GM_CONVERSION(char_matrix_value) GM_CONVERSION(char_array_value)
  GM_CONVERSION(string_value) GM_CONVERSION(string_vector_value)
  GM_CONVERSION(sparse_matrix_value) GM_CONVERSION(sparse_bool_matrix_value)
  GM_CONVERSION(sparse_complex_matrix_value)
  GM_CONVERSION(diag_matrix_value) GM_CONVERSION(float_diag_matrix_value)
  GM_CONVERSION(complex_diag_matrix_value)
  GM_CONVERSION(float_complex_diag_matrix_value)

  std::string type_name() const override;
  // clang-format on

#undef GM_ANSWER_AS
#undef GM_BY_CLASS
#undef GM_BY_TYPE
#undef GM_BY_VALUES
#undef GM_CONVERSION
#undef GM_INTEGER_CLASS

  mxArray *as_mxArray(bool interleaved) const override {
    return array().as_mxArray(interleaved);
  }
  MatrixType matrix_type(const MatrixType &type) const override {
    return array().matrix_type(type);
  }
  octave_value resize(const dim_vector &dims, bool fill) const override {
    return array().resize(dims, fill);
  }
  octave_value diag(octave_idx_type k) const override {
    return array().diag(k);
  }
  octave_value diag(octave_idx_type m, octave_idx_type n) const override {
    return array().diag(m, n);
  }
  octave_value sort(octave_idx_type dim, sortmode mode) const override {
    return array().sort(dim, mode);
  }
  octave_value sort(Array<octave_idx_type> &order, octave_idx_type dim,
                    sortmode mode) const override {
    return array().sort(order, dim, mode);
  }
  sortmode issorted(sortmode mode) const override {
    return array().issorted(mode);
  }
  Array<octave_idx_type> sort_rows_idx(sortmode mode) const override {
    return array().sort_rows_idx(mode);
  }
  sortmode is_sorted_rows(sortmode mode) const override {
    return array().is_sorted_rows(mode);
  }
  octave_value fast_elem_extract(octave_idx_type n) const override {
    return array().fast_elem_extract(n);
  }
  bool fast_elem_insert_self(void *where, builtin_type_t type) const override {
    return array().fast_elem_insert_self(where, type);
  }
  octave_value convert_to_str(bool pad, bool force, char quote) const override {
    return array().convert_to_str(pad, force, quote);
  }
  octave_value convert_to_str_internal(bool pad, bool force,
                                       char quote) const override {
    return array().convert_to_str_internal(pad, force, quote);
  }
  int write(octave::stream &out, int block, oct_data_conv::data_type type,
            int skip, octave::mach_info::float_format format) const override {
    return array().write(out, block, type, skip, format);
  }

  // A saved file records the ordinary type, so it loads without the package.
  bool save_ascii(std::ostream &out) override {
    return array().save_ascii(out);
  }
  bool save_binary(std::ostream &out, bool as_floats) override {
    return array().save_binary(out, as_floats);
  }
  bool save_hdf5(octave_hdf5_id file, const char *name,
                 bool as_floats) override {
    return array().save_hdf5(file, name, as_floats);
  }

  bool print_as_scalar() const override;
  bool print_name_tag(std::ostream &out,
                      const std::string &name) const override;
  void print(std::ostream &out, bool as_syntax) override;
  void print_raw(std::ostream &out, bool as_syntax) const override;
  float_display_format get_edit_display_format() const override;
  std::string edit_display(const float_display_format &format,
                           octave_idx_type row,
                           octave_idx_type column) const override;

  // These stay lazy.  See operators.cc, indexing.cc and assignment.cc.
  octave_value as_double() const override;
  octave_value as_single() const override;
  octave_value map(unary_mapper_t mapper) const override;
  octave_value any(int dim) const override;
  octave_value all(int dim) const override;
  bool is_true() const override;
  octave_value reshape(const dim_vector &dims) const override;
  octave_value squeeze() const override;
  octave_value permute(const Array<int> &order, bool inverse) const override;
  octave_value do_index_op(const octave_value_list &subscripts,
                           bool may_resize) override;
  using octave_base_value::subsref;
  octave_value subsref(const std::string &type,
                       const std::list<octave_value_list> &subscripts) override;
  octave_value_list subsref(const std::string &type,
                            const std::list<octave_value_list> &subscripts,
                            int) override {
    return subsref(type, subscripts);
  }
  octave_value subsasgn(const std::string &type,
                        const std::list<octave_value_list> &subscripts,
                        const octave_value &x) override;

  // Whether the array is small enough that Octave should do any operation that
  // keeps its number of elements.
  bool is_small() const;

  // Takes on the value of `x`, a full array or a gpudata.  This object must not
  // be shared.
  void become(const octave_value &x);

private:
  static int s_type_id;
  static std::atomic<size_t> s_count; // of the objects that exist

  // Once m_has_values is true, another thread may read m_values.  Until then
  // m_node is not null.
  mutable std::atomic<bool> m_has_values;
  mutable octave_value m_values;
  mutable Node m_node;
  char m_quote = '"';

  octave_value self() const {
    return octave_value(const_cast<Gpudata *>(this), true);
  }
  octave_base_value &array() const {
    return *values().internal_rep();
  }
  const octave_value &fetch_values() const;
  bool adopt_host_copy() const;

  // An ordinary array that answers type queries for this one. like_real gets
  // only the class right, and so never needs a pass to resolve the complexity.
  const octave_base_value &like() const;
  const octave_base_value &like_real() const;

  bool is_too_large_to_print() const;
  std::string summary() const;

  octave_value assign_where(const octave_value &mask,
                            const octave_value &x) const;
  bool assign_on_device(const octave_value_list &subscripts,
                        const octave_value &x);
  void assign_on_host(const std::string &type,
                      const std::list<octave_value_list> &subscripts,
                      const octave_value &x);
};

// Returns the ordinary array of a gpudata, and any other value unchanged.
inline const octave_value &unwrap(const octave_value &x) {
  const Gpudata *gpudata = Gpudata::in(x);
  return gpudata ? gpudata->values() : x;
}

// Wraps a result as a gpudata, unless it is a scalar or not a full array.
octave_value wrap(const octave_value &x);
octave_value wrap(Node node, char quote = '"');

// Releases the nodes of the values that another thread has dropped.
void release_dropped_nodes();

} // namespace gm
