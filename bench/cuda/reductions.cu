// Checks and times the reduction kernels on the cells (see cell.cuh) named as
// arguments.  Prints "ceiling B/s" (the peak read rate) and "link B/s" (the
// upload rate), then "CELL seconds unresolved-slices" for each cell.
// bench_kernels.m reads the output.

#include <cstdio>

#include "trial.cuh"

namespace {

template <class T>
void run(const Buffers &buffers, const char *name, Cell cell,
         gm_element_type element_type) {
  const Trial<T> trial(buffers, cell, element_type);
  const Verdict verdict = trial.verify();
  if (verdict.wrong > 0)
    throw std::runtime_error(std::string("wrong result in ") + name);
  std::printf("%s %g %llu\n", name, median_seconds([&] { trial.reduce(); }),
              verdict.unresolved);
}

} // namespace

int main(int argc, char **argv) try {
  const Buffers buffers;
  std::printf("ceiling %g\n", buffers.ceiling());
  std::printf("link %g\n", link_rate(buffers.data, input_bytes));

  for (int k = 1; k < argc; k++) {
    const Cell cell(argv[k]);
    cell.with_type([&](auto element, gm_element_type element_type) {
      run<decltype(element)>(buffers, argv[k], cell, element_type);
    });
  }
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  return 1;
}
