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

## make bench CCCL=folder takes CUB from there, and not from the toolkit.
## A file remembers the folder, so that naming another rebuilds the peer.
bench/cuda/cub.folder: FORCE
	@$(MKDIR_P) $(@D) && echo '$(CCCL)' | cmp -s - $@ || echo '$(CCCL)' > $@
bench/cuda/cub: bench/cuda/cub.cu bench/cuda/cub.folder $(bench_headers)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	  $(NVCC_COMPILE) $(CCCL:%=-I%) -o $@ $(srcdir)/$@.cu

bench/octave/read_array.mex: bench/octave/read_array.c libgpuminmax.a
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	  $(MEX_BUILD) -o $@ $(srcdir)/bench/octave/read_array.c libgpuminmax.a

bench_programs = bench/octave/read_array.mex
if HAVE_CUDA
bench_programs += $(kernel_benches)
peer_programs = bench/cuda/cub
endif

## make bench [MODE=part,...] [CELLS=regexp] [CSV=file]
bench: $(gateway) $(bench_programs) $(peer_programs)
	CSV='$(CSV)' $(RUN_OCTAVE) $(srcdir)/bench/octave/benchmark.m '$(CELLS)' '$(MODE)'

.PHONY: bench FORCE

EXTRA_DIST += $(srcdir)/bench/octave/*.m $(srcdir)/bench/jobs/*.m \
  $(srcdir)/bench/programs/*.m $(srcdir)/bench/peers/*.py \
  bench/octave/read_array.c $(srcdir)/bench/octave/*.gp $(bench_headers) \
  bench/cuda/cub.cu $(kernel_benches:=.cu)
CLEANFILES += $(bench_programs) $(peer_programs) bench/cuda/cub.folder \
  programs.txt sizes.txt
