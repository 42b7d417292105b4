## The benchmark.  doc/performance.md has the method.

bench_headers = bench/cell.cuh bench/timing.cuh bench/trial.cuh

bench/kernels bench/spans: $(bench_headers) libgpuminmax.a
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	  $(NVCC_COMPILE) -o $@ $(srcdir)/$@.cu libgpuminmax.a
bench/kernels: bench/kernels.cu
bench/spans: bench/spans.cu

bench/read_array.mex: bench/read_array.c libgpuminmax.a
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	  $(MEX_BUILD) -o $@ $(srcdir)/bench/read_array.c libgpuminmax.a

bench_programs = bench/read_array.mex
if HAVE_CUDA
bench_programs += bench/kernels bench/spans
endif

## make bench [CELLS=regexp] [MODE=kernels|gpu|cpu|spans|sizes]
bench: $(gateway) $(bench_programs)
	$(RUN_OCTAVE) $(srcdir)/bench/benchmark.m '$(CELLS)' '$(MODE)'

.PHONY: bench

EXTRA_DIST += $(srcdir)/bench/*.m $(srcdir)/bench/*.py $(bench_headers) \
  bench/kernels.cu bench/read_array.c bench/sizes.gp bench/spans.cu
CLEANFILES += $(bench_programs) sizes.txt
