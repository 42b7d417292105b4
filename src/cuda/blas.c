#include "cuda/blas.h"

#include <dlfcn.h>
#include <stdio.h>

/* A toolkit may lack cuBLAS's headers, so what is needed is declared here. */
enum { CUBLAS_STATUS_SUCCESS = 0, CUBLAS_STATUS_ALLOC_FAILED = 3 };
typedef int gemm_function(void *handle, int transpose_a, int transpose_b, int m,
                          int n, int k, const void *alpha, const void *a,
                          int lda, const void *b, int ldb, const void *beta,
                          void *c, int ldc);

static struct {
  bool was_sought, was_found;
  int (*create)(void **handle);
  int (*destroy)(void *handle);
  int (*set_stream)(void *handle, cudaStream_t stream);
  gemm_function *gemm[GM_ELEMENT_TYPES];
} cublas;

bool gm_has_cublas(void) {
  if (cublas.was_sought)
    return cublas.was_found;
  cublas.was_sought = true;
  char name[sizeof "libcublas.so.999"];
  (void)snprintf(name, sizeof name, "libcublas.so.%d", CUDART_VERSION / 1000);
  void *library = dlopen(name, RTLD_NOW);
  cublas.was_found =
      library && (cublas.create = dlsym(library, "cublasCreate_v2")) &&
      (cublas.destroy = dlsym(library, "cublasDestroy_v2")) &&
      (cublas.set_stream = dlsym(library, "cublasSetStream_v2")) &&
      (cublas.gemm[GM_REAL32] = dlsym(library, "cublasSgemm_v2")) &&
      (cublas.gemm[GM_REAL64] = dlsym(library, "cublasDgemm_v2")) &&
      (cublas.gemm[GM_COMPLEX32] = dlsym(library, "cublasCgemm_v2")) &&
      (cublas.gemm[GM_COMPLEX64] = dlsym(library, "cublasZgemm_v2"));
  return cublas.was_found;
}

static cudaError_t as_error(int status) {
  return status == CUBLAS_STATUS_SUCCESS        ? cudaSuccess
         : status == CUBLAS_STATUS_ALLOC_FAILED ? cudaErrorMemoryAllocation
                                                : cudaErrorUnknown;
}

static cudaError_t cublasCreate(void **handle) {
  return as_error(cublas.create(handle));
}

static cudaError_t cublasDestroy(void *handle) {
  return as_error(cublas.destroy(handle));
}

static int leading_dimension(const gm_view *matrix) {
  return (int)matrix->stride[GM_ROWS];
}

/* By default cuBLAS uses no TF32 and no atomics, so its results have full
   precision and are the same on every run. */
cudaError_t gm_queue_matmul(const gm_matmul *matmul, void **handle,
                            cudaStream_t stream) {
  gm_fault fault = {0};
  if (!*handle && !GM_CUDA(&fault, cublasCreate, handle))
    return fault.error;
  /* A real product reads only the first of the two parts. */
  static const _Alignas(16) float single_one[2] = {1};
  static const _Alignas(16) double one[2] = {1}, zero[2];
  const gm_view *in = matmul->operand;
  const gm_view *out = &matmul->out;
  const bool is_single =
      out->element_type == GM_REAL32 || out->element_type == GM_COMPLEX32;
  const int status = cublas.set_stream(*handle, stream);
  return as_error(status != CUBLAS_STATUS_SUCCESS
                      ? status
                      : cublas.gemm[out->element_type](
                            *handle, matmul->transposed[0],
                            matmul->transposed[1], (int)out->extent[GM_SLICES],
                            (int)out->extent[GM_ROWS],
                            (int)gm_matmul_depth(matmul),
                            is_single ? (const void *)single_one : one,
                            in[0].data, leading_dimension(&in[0]), in[1].data,
                            leading_dimension(&in[1]), zero, out->data,
                            leading_dimension(out)));
}

void gm_close_cublas(gm_fault *fault, void *handle) {
  if (handle)
    GM_CUDA(fault, cublasDestroy, handle);
}
