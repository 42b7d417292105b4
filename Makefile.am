AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir) $(CUDA_CPPFLAGS) \
  -D_GNU_SOURCE
AM_CFLAGS = -std=c11 -fPIC -ffp-contract=off -ftree-vectorize -fno-math-errno \
  -fno-trapping-math -fexceptions \
  -pthread -Wall -Wextra -Wshadow
AM_CXXFLAGS = -std=gnu++17 -fPIC -pthread -Wall -Wextra -Wshadow
LDADD = libgpuminmax.a $(CUDA_LIBS) -lm

include sources.mk

## Everything that knows nothing of Octave.

ARFLAGS = cr
noinst_LIBRARIES = libgpuminmax.a libgateway.a
kernel_objects = $(kernel_sources:.cu=.o)
libgpuminmax_a_SOURCES = $(host_sources)
if HAVE_CUDA
libgpuminmax_a_SOURCES += $(cuda_sources)
libgpuminmax_a_LIBADD = $(kernel_objects)
else
libgpuminmax_a_SOURCES += src/cuda/absent.c
endif

NVCC_COMPILE = $(NVCC) -std=c++17 -O3 $(CUDA_GENCODE) \
  -I$(srcdir)/src -I$(srcdir) -I$(srcdir)/kernels/compat \
  -Xcompiler=-fPIC,-Wall,-Wextra $(NVCCFLAGS)

SUFFIXES = .cu
.cu.o:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(NVCC_COMPILE) -MMD -MP -c -o $@ $<

## Automake tracks no headers for CUDA, so nvcc lists them.  The architectures
## are in config.status.
$(kernel_objects): config.status
kernel_dependencies = $(kernel_objects:.o=.d)
-include $(kernel_dependencies)

## The gateway.  It stays mapped for good (-z nodelete), because CUDA's threads
## and a gpudata may outlive `clear all`.  mkoctfile compiles only its entry point.

GATEWAY_CPPFLAGS = $(AM_CPPFLAGS) $(OCTAVE_CPPFLAGS) -DMX_HAS_INTERLEAVED_COMPLEX=1
libgateway_a_SOURCES = $(octave_sources) $(gpuarray_sources) $(mex_sources)
libgateway_a_CPPFLAGS = $(GATEWAY_CPPFLAGS)
entry_point = $(srcdir)/src/mex/gateway.c

gateway = src/__gpuminmax__.mex

## They must lie beside their M-files, or `help` finds no text.  A build in
## another folder runs the M-files.
shortcuts = inst/gpumin.mex inst/gpumax.mex

## Left to itself, mkoctfile adds -fopenmp, for which clang may have no runtime.
MEX_BUILD = XTRA_CFLAGS=-pthread XTRA_CXXFLAGS=-pthread \
  CC="$(CC)" CXX="$(CXX)" CXXLD="$(CXX)" \
  CFLAGS="$(AM_CFLAGS) $(CFLAGS)" \
  $(MKOCTFILE) --mex -R2018a -I$(srcdir)/src -D_GNU_SOURCE \
  -pthread -Wl,-z,nodelete -Wl,--exclude-libs,ALL

MEX_CUDA_CPPFLAGS = $$(echo $(CUDA_CPPFLAGS) | sed 's/-isystem /-I/g')

all-local: $(gateway)

$(gateway): $(entry_point) libgateway.a libgpuminmax.a $(shortcuts)
	$(AM_V_GEN)$(MEX_BUILD) -o $@ $(entry_point) libgateway.a $(LDADD)

inst/gpumin.mex: src/mex/shortcut.c src/mex/shortcut.h
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(MEX_BUILD) -o $@ $(srcdir)/src/mex/shortcut.c
inst/gpumax.mex: inst/gpumin.mex
	$(AM_V_GEN)cp inst/gpumin.mex $@

EXTRA_DIST = DESCRIPTION INDEX doc examples tools \
  .ci/run .clang-format .clang-tidy src/Makefile src/configure $(srcdir)/inst/*.m \
  inst/fallback inst/matlab inst/PKG_ADD inst/PKG_DEL \
  $(kernel_sources) $(kernel_headers) src/mex/gateway.c src/mex/shortcut.c
CLEANFILES = $(gateway) $(shortcuts) $(kernel_objects) $(kernel_dependencies)

## Tests and benchmarks.

PLAIN_OCTAVE = $(OCTAVE) --no-history --norc --quiet --path $(abs_srcdir)/inst
RUN_OCTAVE = $(PLAIN_OCTAVE) --path $(abs_builddir)/src

include tests/rules.mk
include bench/rules.mk

everything: $(gateway) $(test_programs) $(bench_programs) $(peer_programs)
.PHONY: everything
