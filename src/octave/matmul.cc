#include "octave/matmul.hh"

#include <octave/lo-blas-proto.h>

#include "octave/elementwise.hh"

extern "C" {
#include "graph/elementwise.h"
#include "graph/matmul.h"
#include "graph/scheduler.h"
#include "graph/views.h"
}

namespace gm {
namespace {

bool is_matrix(const octave_value &x) {
  return is_operand(x) && x.ndims() == 2 && !x.isempty() &&
         (x.isfloat() || x.islogical());
}

dim_vector dims_after(const octave_value &x, Turn turn) {
  return turn == Turn::none ? x.dims() : dim_vector(x.columns(), x.rows());
}

Node factor_of(const octave_value &x, Turn turn) {
  Node node = operand_of(x);
  if (turn == Turn::none)
    return node;
  node = new_node(gm_transpose, session, node.get());
  gm_node *const operand = node.get();
  return turn == Turn::hermitian && node->complexity != GM_REAL
             ? new_node(gm_elementwise, session, GM_OP_CONJ, &operand)
             : std::move(node);
}

// `Number` is the type that BLAS takes, and `Real` that of its parts.
template <class Real, class Number, class Gemm, class Gemv>
void call_blas(Gemm gemm, Gemv gemv, const gm_matmul &matmul) {
  const gm_view *in = matmul.operand;
  const gm_view &out = matmul.out;
  const Real parts[] = {1, 0, 0, 0};
  const auto *one = reinterpret_cast<const Number *>(parts);
  const auto *zero = reinterpret_cast<const Number *>(parts + 2);
  if (out.extent[GM_ROWS] == 1) {
    gemv(matmul.transposed[0] ? "T" : "N", F77_INT(in[0].extent[GM_SLICES]),
         F77_INT(in[0].extent[GM_ROWS]), *one,
         static_cast<const Number *>(in[0].data),
         F77_INT(in[0].stride[GM_ROWS]),
         static_cast<const Number *>(in[1].data),
         F77_INT(matmul.transposed[1] ? in[1].stride[GM_ROWS] : 1), *zero,
         static_cast<Number *>(out.data), 1, 1);
    return;
  }
  gemm(matmul.transposed[0] ? "T" : "N", matmul.transposed[1] ? "T" : "N",
       F77_INT(out.extent[GM_SLICES]), F77_INT(out.extent[GM_ROWS]),
       F77_INT(gm_matmul_depth(&matmul)), *one,
       static_cast<const Number *>(in[0].data), F77_INT(in[0].stride[GM_ROWS]),
       static_cast<const Number *>(in[1].data), F77_INT(in[1].stride[GM_ROWS]),
       *zero, static_cast<Number *>(out.data), F77_INT(out.stride[GM_ROWS]), 1,
       1);
}

} // namespace

octave_value multiply(const octave_value &a, Turn turn_a, const octave_value &b,
                      Turn turn_b) {
  if (!is_matrix(a) || !is_matrix(b))
    return {};
  const dim_vector left = dims_after(a, turn_a), right = dims_after(b, turn_b);
  const double largest = std::max({double(a.numel()), double(b.numel()),
                                   double(left(0)) * double(right(1))});
  if (left(1) != right(0) || gm_is_small(session, largest))
    return {};
  const bool is_symmetric = a.is_copy_of(b) && turn_a != turn_b;
  Node product = try_node(gm_multiply, session, factor_of(a, turn_a).get(),
                          factor_of(b, turn_b).get(), is_symmetric);
  return product ? wrap(std::move(product)) : octave_value();
}

void multiply_by_host_blas(const gm_matmul *matmul) {
  switch (matmul->out.element_type) {
  case GM_REAL32:
    return call_blas<float, F77_REAL>(F77_FUNC(sgemm, SGEMM),
                                      F77_FUNC(sgemv, SGEMV), *matmul);
  case GM_REAL64:
    return call_blas<double, F77_DBLE>(F77_FUNC(dgemm, DGEMM),
                                       F77_FUNC(dgemv, DGEMV), *matmul);
  case GM_COMPLEX32:
    return call_blas<float, F77_CMPLX>(F77_FUNC(cgemm, CGEMM),
                                       F77_FUNC(cgemv, CGEMV), *matmul);
  default:
    return call_blas<double, F77_DBLE_CMPLX>(F77_FUNC(zgemm, ZGEMM),
                                             F77_FUNC(zgemv, ZGEMV), *matmul);
  }
}

} // namespace gm
