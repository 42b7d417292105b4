## The benchmark.  doc/performance.md has the method.

bench_headers = bench/cuda/cell.cuh bench/cuda/random.cuh \
  bench/cuda/timing.cuh bench/cuda/trial.cuh
kernel_benches = bench/cuda/expressions bench/cuda/filters bench/cuda/groups \
  bench/cuda/pairs bench/cuda/reductions bench/cuda/scans

$(kernel_benches): $(bench_headers) libgpuminmax.a
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	  $(NVCC_COMPILE) --extended-lambda -o $@ $(srcdir)/$@.cu libgpuminmax.a
bench/cuda/expressions: bench/cuda/expressions.cu
bench/cuda/filters: bench/cuda/filters.cu
bench/cuda/groups: bench/cuda/groups.cu
bench/cuda/pairs: bench/cuda/pairs.cu
bench/cuda/reductions: bench/cuda/reductions.cu
bench/cuda/scans: bench/cuda/scans.cu

bench/octave/read_array.mex: bench/octave/read_array.c libgpuminmax.a
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	  $(MEX_BUILD) -o $@ $(srcdir)/bench/octave/read_array.c libgpuminmax.a

bench_programs = bench/octave/read_array.mex
if HAVE_CUDA
bench_programs += $(kernel_benches)
endif

## make bench [CELLS=regexp] [MODE=kernels|gpu|cpu|expressions|scans|pairs|groups|filters|sizes|jobs]
bench: $(gateway) $(bench_programs)
	$(RUN_OCTAVE) $(srcdir)/bench/octave/benchmark.m '$(CELLS)' '$(MODE)'

.PHONY: bench

EXTRA_DIST += $(srcdir)/bench/octave/*.m $(srcdir)/bench/jobs/*.m \
  $(srcdir)/bench/peers/*.py \
  bench/octave/read_array.c bench/octave/sizes.gp $(bench_headers) \
  $(kernel_benches:=.cu)
CLEANFILES += $(bench_programs) sizes.txt
