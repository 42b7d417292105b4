AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir) $(CUDA_CPPFLAGS) \
  -D_GNU_SOURCE
AM_CFLAGS = -std=c11 -fPIC -ffp-contract=off -ftree-vectorize -fexceptions \
  -pthread -Wall -Wextra -Wshadow
LDADD = libgpuminmax.a $(CUDA_LIBS) -lm

## Everything below the gateway, which knows nothing of Octave.

ARFLAGS = cr
noinst_LIBRARIES = libgpuminmax.a
host_sources = \
  src/core/compare.c src/core/compare.h \
  src/core/exact.c src/core/exact.h \
  src/core/grid.h \
  src/core/job.c src/core/job.h \
  src/core/layout.c src/core/layout.h \
  src/core/limits.c src/core/limits.h \
  src/core/merge.c src/core/merge.h \
  src/core/order.h \
  src/core/ranges.h \
  src/core/request.h \
  src/core/resident.c src/core/resident.h \
  src/core/results.h \
  src/core/scan.c src/core/scan.h \
  src/core/selection.h \
  src/core/settings.h \
  src/core/shape.h \
  src/core/source.h \
  src/core/span_tiling.c src/core/span_tiling.h \
  src/core/spans.c src/core/spans.h \
  src/core/status.c src/core/status.h \
  src/core/sum.h \
  src/base/system.c src/base/system.h src/base/threads.c src/base/threads.h \
  src/core/tiling.c src/core/tiling.h \
  src/cpu/avx2.c src/cpu/avx512.c src/cpu/baseline.c \
  src/cpu/columns.inc src/cpu/exact.inc src/cpu/form.inc src/cpu/kind.inc \
  src/cpu/level.inc src/cpu/numbers.inc src/cpu/scan.inc \
  src/cpu/selection.inc src/cpu/panels.inc \
  src/cpu/cpu.h src/cpu/levels.c src/cpu/loops.h src/cpu/reduce.c \
  src/cpu/selection.c src/cpu/share.c src/cpu/share.h src/cpu/spans.c \
  src/cpu/sparse.c src/cpu/sparse.h \
  src/cuda/gpu.h

kernel_sources = \
  kernels/common/summary.cu kernels/ranges/ranges.cu kernels/reduce/columns.cu \
  kernels/reduce/fused.cu kernels/reduce/pages.cu kernels/reduce/panels.cu \
  kernels/reduce/reduce.cu kernels/reduce/strips.cu kernels/scan/scan.cu \
  kernels/table/table.cu kernels/top_k/shortlist.cu kernels/top_k/sorter.cu \
  kernels/top_k/top_k.cu kernels/top_k/tournament.cu
kernel_headers = \
  kernels/common/candidate.cuh kernels/common/launch.cuh \
  kernels/common/ranking.cuh kernels/common/scanner.cuh \
  kernels/common/team.cuh kernels/common/tuning.cuh kernels/kernels.h \
  kernels/reduce/bounds.cuh kernels/reduce/pass.cuh \
  kernels/reduce/shared_copy.cuh kernels/top_k/methods.cuh \
  kernels/top_k/sorter.cuh
kernel_objects = $(kernel_sources:.cu=.o)

cuda_sources = \
  src/cuda/check.h \
  src/cuda/device.c src/cuda/device.h \
  src/cuda/reduce.c src/cuda/spans.c \
  src/cuda/staging.c src/cuda/staging.h

libgpuminmax_a_SOURCES = $(host_sources)
if HAVE_CUDA
libgpuminmax_a_SOURCES += $(cuda_sources)
libgpuminmax_a_LIBADD = $(kernel_objects)
else
libgpuminmax_a_SOURCES += src/cuda/absent.c
endif

NVCC_COMPILE = $(NVCC) -std=c++17 -O3 $(CUDA_GENCODE) \
  -I$(srcdir)/src -I$(srcdir) -Xcompiler=-fPIC,-Wall,-Wextra \
  $(NVCCFLAGS)

SUFFIXES = .cu
.cu.o:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(NVCC_COMPILE) -c -o $@ $<

$(kernel_objects): $(kernel_headers) Makefile \
  src/core/grid.h src/core/order.h src/core/ranges.h src/core/results.h \
  src/core/scan.h src/core/selection.h src/core/shape.h src/core/source.h \
  src/core/sum.h

## The gateway.  It stays mapped for good (-z nodelete), because CUDA's threads
## outlive `clear all`.

gateway = src/__gpuminmax__.mex
mex_sources = \
  src/mex/along.c src/mex/arrays.c src/mex/errors.c src/mex/expression.c \
  src/mex/gateway.c src/mex/gpudata.c src/mex/minmax.c src/mex/options.c \
  src/mex/reduction.c src/mex/results.c src/mex/run.c src/mex/settings.c \
  src/mex/spans.c src/mex/values.c
mex_headers = \
  src/mex/along.h src/mex/arrays.h src/mex/errors.h src/mex/expression.h \
  src/mex/gateway.h src/mex/options.h src/mex/reduction.h src/mex/results.h \
  src/mex/run.h src/mex/values.h

## Left to itself, mkoctfile adds -fopenmp, for which clang may have no runtime.
MEX_BUILD = XTRA_CFLAGS=-pthread XTRA_CXXFLAGS=-pthread \
  CC="$(CC)" CXX="$(CXX)" CXXLD="$(CXX)" \
  CFLAGS="$(AM_CFLAGS) $(CFLAGS)" \
  $(MKOCTFILE) --mex -R2018a -I$(srcdir)/src -D_GNU_SOURCE \
  -DPACKAGE_VERSION='\"$(VERSION)\"' -pthread -Wl,-z,nodelete -Wl,--exclude-libs,ALL

all-local: $(gateway)

$(gateway): $(mex_sources) $(mex_headers) libgpuminmax.a
	$(AM_V_GEN)$(MEX_BUILD) -o $@ $(mex_sources:%=$(srcdir)/%) $(LDADD)

EXTRA_DIST = DESCRIPTION INDEX doc examples tools \
  .ci/run .clang-format .clang-tidy src/Makefile src/configure $(srcdir)/inst/*.m \
  $(kernel_sources) $(kernel_headers) $(mex_sources) $(mex_headers)
CLEANFILES = $(gateway) $(kernel_objects)

## Tests and benchmarks.

PLAIN_OCTAVE = $(OCTAVE) --no-history --norc --quiet --path $(abs_srcdir)/inst
RUN_OCTAVE = $(PLAIN_OCTAVE) --path $(abs_builddir)/src

include tests/rules.mk
include bench/rules.mk

everything: $(gateway) $(test_programs) $(bench_programs)
.PHONY: everything
