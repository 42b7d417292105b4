// Timing with CUDA events.  Also measures the two peak rates that results are
// compared with: reading device memory, and uploading from the host.

#pragma once

#include <algorithm>
#include <stdexcept>
#include <vector>

inline void check(cudaError_t error) {
  if (error != cudaSuccess)
    throw std::runtime_error(cudaGetErrorString(error));
}

// The median time of `work ()` in seconds, after a warm-up.  The runs are
// queued back to back, so that launch latency on the host is hidden.
template <class Work> double median_seconds(Work work) {
  constexpr int max_runs = 15;
  constexpr double budget = 0.05;
  cudaEvent_t marks[max_runs + 1];
  for (cudaEvent_t &mark : marks)
    check(cudaEventCreate(&mark));

  const auto median_of = [&](int runs) {
    for (int run = 0; run <= runs; run++) {
      work();
      check(cudaEventRecord(marks[run]));
    }
    check(cudaEventSynchronize(marks[runs]));
    std::vector<float> ms(runs);
    for (int run = 0; run < runs; run++)
      check(cudaEventElapsedTime(&ms[run], marks[run], marks[run + 1]));
    std::sort(ms.begin(), ms.end());
    return ms[runs / 2] / 1e3;
  };
  double seconds = median_of(1);
  if (seconds < budget / 3)
    seconds = median_of(std::min(int(budget / seconds), max_runs));

  for (cudaEvent_t mark : marks)
    check(cudaEventDestroy(mark));
  return seconds;
}

// A block reads one contiguous range, and each thread makes `rounds * batch`
// 16-byte loads from it.  The sum only keeps the loads from being optimized
// away.
template <unsigned batch>
__global__ void read_kernel(const uint4 *packs, unsigned rounds,
                            unsigned *sink) {
  packs += size_t{blockIdx.x} * blockDim.x * batch * rounds + threadIdx.x;
  unsigned sum = 0;
  for (unsigned round = 0; round < rounds; round++)
#pragma unroll
    for (unsigned k = 0; k < batch; k++, packs += blockDim.x) {
      const uint4 pack = __ldg(packs);
      sum += pack.x ^ pack.y ^ pack.z ^ pack.w;
    }
  if (sum == 0x12345678)
    *sink = sum;
}

// The peak read rate in bytes per second, over several launch configurations.
inline double read_ceiling(const void *data, size_t bytes, unsigned *sink) {
  double seconds = 1e9;
  for (unsigned threads : {256, 512})
    for (unsigned rounds : {1, 2, 4, 8})
      seconds =
          std::min(seconds, median_seconds([&] {
                     read_kernel<4><<<bytes / 64 / threads / rounds, threads>>>(
                         static_cast<const uint4 *>(data), rounds, sink);
                     check(cudaGetLastError());
                   }));
  return bytes / seconds;
}

// The upload rate in bytes per second, from pinned host memory.
inline double link_rate(void *data, size_t bytes) {
  void *pinned;
  check(cudaMallocHost(&pinned, bytes));
  const double seconds = median_seconds([&] {
    check(cudaMemcpyAsync(data, pinned, bytes, cudaMemcpyHostToDevice));
  });
  check(cudaFreeHost(pinned));
  return bytes / seconds;
}
