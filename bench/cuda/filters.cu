// Checks and times the min filter on singles.  Each argument is
// SIDE:RANK:WIDTH:STRIDE:SHAPE, where the shape is "box" or "disk".  With a
// stride above 1, only windows that lie wholly inside the array are searched.
//
// Prints "ceiling B/s" (the peak read rate), then "JOB seconds".
// bench_filters.m reads the output.

#include <cstdio>
#include <memory>

#include "kernels/filter/filter.h"
#include "trial.cuh"

namespace {

constexpr unsigned checked_outputs = 4096;

struct Job {
  size_t rank;
  gm_filter_dim dim; // the same in every dimension
  bool is_disk;

  __host__ __device__ size_t power(size_t base) const {
    return rank == 2 ? base * base : base * base * base;
  }
  __host__ __device__ bool covers(size_t element) const {
    const int radius = dim.width / 2, x = element % dim.width - radius,
              y = element / dim.width - radius;
    return !is_disk || x * x + y * y <= radius * radius;
  }
};

// A block checks one output, and its threads share the elements of that
// output's window.  Blocks 0 and 1 take the first and last outputs, and the
// others take random ones.
__global__ void check_window(Job job, const float *in, gm_view out,
                             Verdict *verdict) {
  const size_t outputs = job.power(job.dim.outputs);
  const size_t output =
      blockIdx.x < 2 ? blockIdx.x * (outputs - 1) : hash(blockIdx.x) % outputs;
  const float best = static_cast<const float *>(out.data)[output];
  bool found = false, beaten = false;
  for (size_t element = threadIdx.x; element < job.power(job.dim.width);
       element += block) {
    bool inside = job.covers(element);
    size_t place = 0;
    for (size_t dim = 0, step = 1, o = output, e = element; dim < job.rank;
         dim++) {
      const size_t at = job.dim.first + o % job.dim.outputs * job.dim.stride +
                        e % job.dim.width;
      inside &= at < job.dim.extent;
      place += at * step;
      step *= job.dim.extent, o /= job.dim.outputs, e /= job.dim.width;
    }
    if (inside) {
      found |= in[place] == best && place + 1 == out.indices[output];
      beaten |= in[place] < best ||
                (in[place] == best && place + 1 < out.indices[output]);
    }
  }
  if (!__syncthreads_or(found) || beaten)
    atomicAdd(&verdict->wrong, 1);
}

Job job_of(const char *text) {
  Job job{};
  gm_filter_dim &dim = job.dim;
  char shape[16];
  if (std::sscanf(text, "%zu:%zu:%zu:%zu:%15s", &dim.extent, &job.rank,
                  &dim.width, &dim.stride, shape) != 5 ||
      job.power(dim.extent) > size_t{1} << 27)
    throw std::invalid_argument("cannot read a job");
  job.is_disk = shape == std::string("disk");
  dim.first = dim.stride > 1 ? 0 : -ptrdiff_t(dim.width / 2);
  dim.outputs =
      dim.stride > 1 ? (dim.extent - dim.width) / dim.stride + 1 : dim.extent;
  return job;
}

double seconds_for(const char *text, const Buffers &buffers) {
  const Job job = job_of(text);
  const auto mask = std::make_unique<bool[]>(job.power(job.dim.width));
  for (size_t element = 0; element < job.power(job.dim.width); element++)
    mask[element] = job.covers(element);
  gm_footprint footprint{};
  footprint.mask = job.is_disk ? mask.get() : nullptr;
  for (size_t dim = 0; dim < job.rank; dim++)
    gm_add_dimension(&footprint, job.dim);
  gm_finish_footprint(&footprint);
  std::vector<gm_tap> taps(footprint.tap_count);
  if (footprint.has_taps)
    gm_list_taps(&footprint, taps.data());
  check(cudaMemcpy(buffers.workspace, taps.data(), taps.size() * sizeof(gm_tap),
                   cudaMemcpyHostToDevice));

  gm_arena arena{static_cast<char *>(buffers.results), 0, device};
  const gm_view in = gm_packed_view(buffers.data, GM_REAL32, device,
                                    gm_filter_shape(&footprint, false));
  const gm_view out = gm_arena_alloc_view(
      &arena, GM_REAL32, gm_filter_shape(&footprint, true), true);
  const gm_task task = gm_filter_task(
      &footprint, static_cast<gm_tap *>(buffers.workspace),
      gm_order_for({GM_REAL32, true, false, false, GM_METHOD_AUTO}), &in, &out);
  gm_tile tile{};
  tile.task = &task;
  tile.box.shape = task.domain;
  task.operation->cut(&tile);
  const auto queue = [&] {
    gm_arena workspace = arena;
    gm_run_stages(
        &tile, gm_kernels_fuse(&task), &workspace,
        [](gm_stage stage, gm_arena *memory, void *) {
          check(gm_kernels_filter(stage, memory, nullptr));
        },
        nullptr);
  };
  fill_kernel<<<grid, block>>>(static_cast<float *>(in.data), gm_shape_of(&in),
                               Pattern::random);
  queue();
  check(cudaMemset(buffers.verdict, 0, sizeof(Verdict)));
  check_window<<<checked_outputs, block>>>(job, static_cast<float *>(in.data),
                                           out, buffers.verdict);
  if (buffers.fetch_verdict().wrong > 0)
    throw std::runtime_error(std::string("wrong result in ") + text);
  return median_seconds(queue);
}

} // namespace

int main(int count, char **argv) {
  return time_jobs(count, argv, seconds_for);
}
