## bench_span_kernels (with_others)
## Time the kernels with many winners to a slice and, if WITH_OTHERS, PyTorch and the
## whole calls from Octave.

function bench_span_kernels (with_others)
  vector = [1, 2^26, 1];
  columns = [1, 8192, 8192];
  rows = [8192, 8192, 1];
  ## A name, a class, a shape, and the operation and number of bench/spans.cu.
  jobs = {"running, vector", "single", vector, "running", 0
          "running, 8192^2 dim 1", "single", columns, "running", 0
          "running, 8192^2 dim 2", "single", rows, "running", 0
          "moving, window 11", "single", vector, "moving", 11
          "moving, window 101", "single", vector, "moving", 101
          "moving, window 1001", "single", vector, "moving", 1001
          "moving, window 100001", "single", vector, "moving", 100001
          "1e7 ranges over 1e8", "single", [1, 1e8, 1], "ranges", 1e7
          "table, 1000 logs", "int32", [1, 150, 1000], "table", 0
          "table, 16 logs", "int32", [1, 150, 16], "table", 0
          "100 of a vector", "single", vector, "select", 100
          "1000 of a vector", "single", vector, "select", 1000
          "1e5 of a vector", "single", vector, "select", 1e5
          "10 of 8192^2 dim 1", "single", columns, "select", 10
          "10 of 8192^2 dim 2", "single", rows, "select", 10};
  jobs = cell2struct (jobs, {"name", "type", "shape", "operation", "number"}, 2)';
  specs = arrayfun (@(job) {specs_of(job)}, jobs);
  [status, output] = system (strjoin (["bench/spans", specs{:}]));
  if (status != 0)
    error ("bench/spans failed");
  endif
  ceiling = figures (output, "ceiling", 1);
  peer_output = "";
  if (with_others)
    peer_output = run_python ("span_peers.py", cellfun (@(own) own(1), specs));
  endif

  printf ("\n%-22s %7s %7s %6s | %8s %6s | %7s %7s\n", "spans, ms", "kernel", "ceiling",
          "order", "PyTorch", "lead", "host", "gpudata");
  for k = 1:numel (jobs)
    ours = cellfun (@(spec) figures (output, spec, 1), specs{k});
    peer = figures (peer_output, specs{k}{1}, 1);
    calls = NaN (1, 2);
    if (with_others)
      calls = time_whole_calls (jobs(k));
    endif
    print_row ("%-22s %7.4f %6.1f%% %6.2f | %8.2f %6.1f | %7.2f %7.2f", jobs(k).name,
               1e3 * ours(1), 100 * moved_bytes (jobs(k)) / ours(1) / ceiling,
               max ([NaN, ours(2:end) / ours(1)]), 1e3 * peer, peer / ours(1), 1e3 * calls);
  endfor
endfunction

## On random data first.
function specs = specs_of (job)
  patterns = {"random", "sorted", "reversed", "constant"};
  specs = cellfun (@(pattern) {sprintf("%s:%d:%d:%d:%s:%s:%d", job.type, job.shape,
                                       pattern, job.operation, job.number)},
                   patterns(1:merge (strcmp (job.operation, "select"), 4, 1)));
endfunction

function bytes = moved_bytes (job)
  elements = prod (job.shape);
  slices = elements / job.shape(2);
  bytes = 4 * elements + struct ("running", 12 * elements, "moving", 12 * elements,
                                 "ranges", 28 * job.number,
                                 "table", 4 * elements * job.shape(2),
                                 "select", 12 * job.number * slices).(job.operation);
endfunction

## On a host array and on a gpudata.
function seconds = time_whole_calls (job)
  gpuminmax ("backend", "gpu");
  persistent values = 1e6 * rand (1e8, 1, "single");
  A = reshape (cast (values(1:prod (job.shape)), job.type), job.shape);
  ends = sort (randi (job.shape(2), job.number * strcmp (job.operation, "ranges"), 2), 2);
  [first, last] = deal (ends(:, 1), ends(:, 2));
  f = struct ("running", @(X) gpucummin (X, 2), "moving", @(X) gpumovmin (X, job.number, 2),
              "ranges", @(X) gpurangemin (X, first, last, 2), "table", @(X) gpumintable (X, 2),
              "select", @(X) gpumink (X, job.number, 2)).(job.operation);
  count = 2 - strcmp (job.operation, "table");
  seconds = cellfun (@(X) time_outputs (@() f (X), count), {A, gpudata(A)});
endfunction
