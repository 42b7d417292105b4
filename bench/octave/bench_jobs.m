## bench_jobs ()
## Time the whole scripts in ../jobs, uploads included: in stock Octave, and
## ported.

function bench_jobs ()
  addpath (fullfile (fileparts (mfilename ("fullpath")), "..", "jobs"));
  print_heading ("%-22s %9s | %8s %8s | %8s %8s", "whole jobs, ms", "stock",
                 "cpu", "cpu lead", "gpu", "gpu lead");
  for job = {"growth", "fit", "floyd", "drawdown", "kmeans", "neighbours", ...
             "two_legs", "best_offer", "peaks"}
    name = ["job_" job{1}];
    [expected, stock] = feval (name);
    ours = NaN (1, 2);
    for k = 1:1 + gpuminmax ("available")
      gpuminmax ("backend", {"cpu", "gpu"}{k});
      seconds = zeros (1, 3);
      for turn = 1:numel (seconds)
        [observed, seconds(turn)] = feval (name, @gpudata);
        ## Only the growth job has a matrix product, whose rounding may differ.
        assert (observed, expected, -1e-12 * strcmp (job{1}, "growth"));
      endfor
      ours(k) = median (seconds);
    endfor
    print_row ("%-22s %9.0f | %8.1f %8.1f | %8.1f %8.1f", name, 1e3 * stock,
               [1e3 * ours; stock ./ ours]);
  endfor
endfunction
