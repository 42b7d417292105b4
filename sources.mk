## Every source file, by layer.

host_sources = \
  src/base/arena.h src/base/cgroup.c src/base/cgroup.h src/base/chunks.c \
  src/base/chunks.h src/base/classes.c src/base/classes.h src/base/compare.c \
  src/base/compare.h src/base/element_types.h src/base/order.h \
  src/base/pages.c src/base/pages.h src/base/shape.h src/base/size.h \
  src/base/status.c src/base/status.h src/base/sum.h src/base/system.c \
  src/base/system.h src/base/threads.c src/base/threads.h src/base/tiling.h \
  src/base/view.c src/base/view.h src/cpu/accumulate.c src/cpu/backend.c \
  src/cpu/cpu.h src/cpu/evaluate.c src/cpu/exact_keys.c src/cpu/filter.c \
  src/cpu/groups.c src/cpu/heap.h src/cpu/loops.h src/cpu/loops/accumulate.inc \
  src/cpu/loops/avx2.c src/cpu/loops/avx512.c src/cpu/loops/baseline.c \
  src/cpu/loops/batch.inc src/cpu/loops/columns.inc \
  src/cpu/loops/element_type.inc src/cpu/loops/exact.inc \
  src/cpu/loops/groups.inc src/cpu/loops/interpreter.inc \
  src/cpu/loops/lines.inc src/cpu/loops/lower_bounds.inc \
  src/cpu/loops/members.inc src/cpu/loops/nearest.inc \
  src/cpu/loops/numbers.inc src/cpu/loops/panels.inc src/cpu/loops/product.inc \
  src/cpu/loops/real.inc src/cpu/loops/scan.inc src/cpu/loops/simd_level.inc \
  src/cpu/loops/taps.inc src/cpu/loops/top_k.inc src/cpu/matmul.c \
  src/cpu/moduli.c src/cpu/moduli.h src/cpu/nearest.c src/cpu/product.c \
  src/cpu/ranges.c src/cpu/reduce.c src/cpu/scan.c src/cpu/scatter.c \
  src/cpu/simd_level.c src/cpu/sparse.c src/cpu/sparse.h src/cpu/table.c \
  src/cpu/top_k.c src/cuda/gpu.h src/graph/assign.c src/graph/assign.h \
  src/graph/checks.c src/graph/checks.h src/graph/elementwise.c \
  src/graph/elementwise.h src/graph/find.c src/graph/find.h \
  src/graph/inference.c src/graph/inference.h src/graph/input.c \
  src/graph/input.h src/graph/lower.c src/graph/lower.h \
  src/graph/materialize.c src/graph/materialize.h src/graph/matmul.c \
  src/graph/matmul.h src/graph/node.c src/graph/node.h src/graph/operators.c \
  src/graph/operators.h src/graph/output.c src/graph/output.h \
  src/graph/position.c src/graph/position.h src/graph/scheduler.c \
  src/graph/scheduler.h src/graph/search.c src/graph/search.h src/graph/sums.c \
  src/graph/sums.h src/graph/views.c src/graph/views.h src/ir/arithmetic.h \
  src/ir/builder.c src/ir/builder.h src/ir/codegen.c src/ir/codegen.h \
  src/ir/compile.c src/ir/compile.h src/ir/program.h src/ops/accumulate.c \
  src/ops/accumulate.h src/ops/backend.h src/ops/copy.c src/ops/copy.h \
  src/ops/evaluate.c src/ops/evaluate.h src/ops/exact_keys.c \
  src/ops/exact_keys.h src/ops/filter/filter.c src/ops/filter/filter.h \
  src/ops/filter/footprint.c src/ops/filter/footprint.h \
  src/ops/filter/stages.c src/ops/groups/groups.c src/ops/groups/groups.h \
  src/ops/matmul.c src/ops/matmul.h src/ops/pairs/nearest.c \
  src/ops/pairs/nearest.h src/ops/pairs/pairs.h src/ops/pairs/product.c \
  src/ops/pairs/product.h src/ops/ranges/range_tree.h src/ops/ranges/ranges.c \
  src/ops/ranges/ranges.h src/ops/reduce/collapse.c src/ops/reduce/collapse.h \
  src/ops/reduce/merge.c src/ops/reduce/merge.h src/ops/reduce/reduce.c \
  src/ops/reduce/reduce.h src/ops/reduce/results.h src/ops/scan/levels.c \
  src/ops/scan/levels.h src/ops/scan/scan.c src/ops/scan/scan.h \
  src/ops/scatter.c src/ops/scatter.h src/ops/table/table.c \
  src/ops/table/table.h src/ops/task.h src/ops/top_k/lists.c \
  src/ops/top_k/lists.h src/ops/top_k/top_k.c src/ops/top_k/top_k.h \
  src/runtime/binding.c src/runtime/binding.h src/runtime/buffer.c \
  src/runtime/buffer.h src/runtime/device_memory.c src/runtime/device_memory.h \
  src/runtime/dispatch.c src/runtime/dispatch.h src/runtime/executor.c \
  src/runtime/executor.h src/runtime/forecast.c src/runtime/forecast.h \
  src/runtime/pacing.c src/runtime/pacing.h src/runtime/planner.c \
  src/runtime/planner.h src/runtime/queue.c src/runtime/queue.h \
  src/runtime/session.c src/runtime/session.h src/runtime/settings.h

cuda_sources = \
  src/cuda/backend.c src/cuda/blas.c src/cuda/blas.h src/cuda/check.h \
  src/cuda/cures.c src/cuda/cures.h src/cuda/device.c src/cuda/device.h \
  src/cuda/memory.c src/cuda/memory.h src/cuda/routines.c src/cuda/routines.h \
  src/cuda/staging.c src/cuda/staging.h

kernel_sources = \
  kernels/accumulate/accumulate.cu kernels/common/summary.cu \
  kernels/evaluate/evaluate.cu kernels/filter/filter.cu \
  kernels/filter/masks.cu kernels/filter/sweeps.cu \
  kernels/groups/groups.cu kernels/pairs/lower_bounds.cu \
  kernels/pairs/nearest.cu kernels/pairs/product.cu kernels/ranges/ranges.cu \
  kernels/reduce/columns.cu kernels/reduce/join.cu kernels/reduce/pages.cu \
  kernels/reduce/panels.cu kernels/reduce/program.cu kernels/reduce/reduce.cu \
  kernels/reduce/strips.cu kernels/scan/long_columns.cu kernels/scan/moving.cu \
  kernels/scan/running.cu kernels/scan/scan.cu kernels/scatter/scatter.cu \
  kernels/table/table.cu kernels/top_k/selector.cu kernels/top_k/shortlist.cu \
  kernels/top_k/sorter.cu kernels/top_k/top_k.cu kernels/top_k/tournament.cu

kernel_headers = \
  kernels/accumulate/accumulate.h kernels/common/box.cuh \
  kernels/common/branchless.cuh kernels/common/candidate.cuh \
  kernels/common/decoded.cuh kernels/common/entry.h kernels/common/floats.cuh \
  kernels/common/interpreter.cuh kernels/common/launch.cuh \
  kernels/common/ranking.cuh kernels/common/scanner.cuh \
  kernels/common/stream.cuh kernels/common/team.cuh kernels/common/tuning.cuh \
  kernels/compat/bits/mathcalls.h kernels/evaluate/evaluate.h \
  kernels/filter/filter.h kernels/filter/patch.cuh kernels/groups/groups.h \
  kernels/groups/winner_table.cuh kernels/pairs/distance.cuh \
  kernels/pairs/lists.cuh kernels/pairs/lower_bounds.cuh kernels/pairs/pairs.h \
  kernels/pairs/refine.cuh kernels/pairs/register_tile.cuh \
  kernels/pairs/registers.cuh kernels/ranges/ranges.h \
  kernels/reduce/bounds.cuh kernels/reduce/conjugates.cuh \
  kernels/reduce/pass.cuh kernels/reduce/reduce.h \
  kernels/reduce/shared_copy.cuh kernels/scan/parts.cuh kernels/scan/scan.h \
  kernels/scatter/scatter.h kernels/table/table.h kernels/top_k/methods.cuh \
  kernels/top_k/selector.cuh kernels/top_k/sorter.cuh kernels/top_k/top_k.h

octave_sources = \
  src/octave/arrays.cc src/octave/arrays.hh src/octave/assignment.cc \
  src/octave/bridge.cc src/octave/bridge.h src/octave/call.hh \
  src/octave/elementwise.cc src/octave/elementwise.hh src/octave/errors.cc \
  src/octave/errors.h src/octave/gpudata.cc src/octave/gpudata.hh \
  src/octave/host_pool.cc src/octave/host_pool.hh src/octave/indexing.cc \
  src/octave/matmul.cc src/octave/matmul.hh src/octave/operand_cache.cc \
  src/octave/operand_cache.hh src/octave/operators.cc src/octave/operators.hh \
  src/octave/overloads.cc src/octave/overloads.hh src/octave/profile.cc \
  src/octave/profile.hh src/octave/rearranging.cc src/octave/rearranging.hh \
  src/octave/redirection.hh \
  src/octave/subscripts.cc src/octave/subscripts.hh src/octave/sums.cc \
  src/octave/sums.hh

gpuarray_sources = \
  src/gpuarray/arrayfun.cc src/gpuarray/arrayfun.hh \
  src/gpuarray/constructors.cc src/gpuarray/constructors.hh \
  src/gpuarray/gpuarray.cc src/gpuarray/gpuarray.h src/gpuarray/path.cc \
  src/gpuarray/path.hh src/gpuarray/purity.cc src/gpuarray/purity.hh \
  src/gpuarray/trace.cc src/gpuarray/trace.hh src/gpuarray/tracer.cc \
  src/gpuarray/tracer.hh

mex_sources = \
  src/mex/functions/functions.h src/mex/functions/gpubounds.c \
  src/mex/functions/gpucummin.c src/mex/functions/gpudata.c \
  src/mex/functions/gpugroupmin.c src/mex/functions/gpuknnsearch.c \
  src/mex/functions/gpumin.c src/mex/functions/gpuminfilt.c \
  src/mex/functions/gpumink.c src/mex/functions/gpuminmax.c \
  src/mex/functions/gpuminplus.c src/mex/functions/gpumintable.c \
  src/mex/functions/gpumovmin.c src/mex/functions/gpurangemin.c \
  src/mex/shortcut.h src/mex/support/along.c src/mex/support/along.h \
  src/mex/support/arrays.c src/mex/support/arrays.h src/mex/support/call.c \
  src/mex/support/call.h src/mex/support/distances.c \
  src/mex/support/distances.h src/mex/support/ends.c src/mex/support/ends.h \
  src/mex/support/excerpt.c src/mex/support/excerpt.h src/mex/support/fill.c \
  src/mex/support/fill.h src/mex/support/fused.c src/mex/support/fused.h \
  src/mex/support/nodes.c src/mex/support/nodes.h src/mex/support/options.c \
  src/mex/support/options.h src/mex/support/outputs.c \
  src/mex/support/outputs.h src/mex/support/pairs.c src/mex/support/pairs.h \
  src/mex/support/reduction.c src/mex/support/reduction.h \
  src/mex/support/sizes.c src/mex/support/sizes.h src/mex/support/values.c \
  src/mex/support/values.h
