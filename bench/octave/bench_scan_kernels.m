## bench_scan_kernels (with_others)
## Time the kernels with many winners to a slice beside CUB and, if WITH_OTHERS,
## PyTorch and the whole calls from Octave.  "order" is the slowest of sorted,
## reversed and constant data against random.

function bench_scan_kernels (with_others)
  vector = [1, 2^26, 1];
  columns = [1, 8192, 8192];
  rows = [8192, 8192, 1];
  ## A name, a class, a shape, and the operation and number of
  ## bench/cuda/scans.cu.
  cells = {"running, vector", "single", vector, "running", 0
          "running, 8192^2 dim 1", "single", columns, "running", 0
          "running, 8192^2 dim 2", "single", rows, "running", 0
          "running, 8191^2 dim 2", "single", [8191, 8191, 1], "running", 0
          "running, 9xN dim 2", "single", [9, 7e6, 1], "running", 0
          "moving, window 11", "single", vector, "moving", 11
          "moving, window 101", "single", vector, "moving", 101
          "moving, window 1001", "single", vector, "moving", 1001
          "moving, window 100001", "single", vector, "moving", 100001
          "1e7 ranges over 1e8", "single", [1, 1e8, 1], "ranges", 1e7
          "table, 1000 logs", "int32", [1, 150, 1000], "table", 0
          "table, 16 logs", "int32", [1, 150, 16], "table", 0
          "100 of a vector", "single", vector, "top-k", 100
          "1000 of a vector", "single", vector, "top-k", 1000
          "1e5 of a vector", "single", vector, "top-k", 1e5
          "10 of 8192^2 dim 1", "single", columns, "top-k", 10
          "10 of 8192^2 dim 2", "single", rows, "top-k", 10};
  cells = cell2struct (cells, {"name", "type", "shape", "operation", "number"},
                       2)';
  specs = arrayfun (@(entry) {specs_of(entry)}, cells);
  output = run_kernels ("scans", [specs{:}]);
  ceiling = figures (output, "ceiling", 1);
  first_specs = cellfun (@(own) own(1), specs);
  cub_output = run_kernels ("cub", first_specs);
  peer_output = "";
  if (with_others)
    peer_output = run_python ("scans.py", first_specs);
  endif

  print_heading ("%-22s %7s %7s %6s | %7s %8s %6s | %7s %7s", "scans, ms",
                 "kernel", "ceiling", "order", "CUB", "PyTorch", "lead", "host",
                 "gpudata");
  for k = 1:numel (cells)
    ours = cellfun (@(spec) figures (output, spec, 1), specs{k});
    peers = cellfun (@(text) figures (text, first_specs{k}, 1),
                     {cub_output, peer_output});
    calls = NaN (1, 2);
    if (with_others)
      calls = time_whole_calls (cells(k));
    endif
    print_row ("%-22s %7.4f %6.1f%% %6.2f | %7.3f %8.2f %6.2f | %7.2f %7.2f",
               cells(k).name, 1e3 * ours(1), 100 * moved_bytes (cells(k))
               / ours(1) / ceiling, max ([NaN, ours(2:end) / ours(1)]),
               1e3 * peers, min (peers) / ours(1), 1e3 * calls);
  endfor
endfunction

## On random data first.
function specs = specs_of (entry)
  patterns = {"random", "sorted", "reversed", "constant"};
  specs = cellfun (
    @(pattern) {sprintf("%s:%d:%d:%d:%s:%s:%d", entry.type, ...
                        entry.shape, pattern, entry.operation, entry.number)},
    patterns(1:merge (any (strcmp (entry.operation, {"ranges", "table"})), 1,
                      4)));
endfunction

function bytes = moved_bytes (entry)
  elements = prod (entry.shape);
  slices = elements / entry.shape(2);
  bytes = 4 * elements ...
          + struct ("running", 12 * elements, "moving", 12 * elements, "ranges",
                    28 * entry.number, "table", 4 * elements * entry.shape(2),
                    "top-k", 12 * entry.number * slices).(entry.operation);
endfunction

## On a host array and on a gpudata.
function seconds = time_whole_calls (entry)
  gpuminmax ("backend", "gpu");
  persistent values = 1e6 * rand (1e8, 1, "single");
  A = reshape (cast (values(1:prod (entry.shape)), entry.type), entry.shape);
  ends = sort (randi (entry.shape(2),
                      entry.number * strcmp (entry.operation, "ranges"), 2), 2);
  [first, last] = deal (ends(:, 1), ends(:, 2));
  f = struct ("running", @(X) gpucummin (X, 2), "moving",
              @(X) gpumovmin (X, entry.number, 2),
              "ranges", @(X) gpurangemin (X, first, last, 2),
              "table", @(X) gpumintable (X, 2), "top-k",
              @(X) gpumink (X, entry.number, 2)).(entry.operation);
  count = 2 - strcmp (entry.operation, "table");
  seconds = cellfun (@(X) time_outputs (@() f (X), count), {A, gpudata(A)});
endfunction
