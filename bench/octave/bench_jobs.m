## bench_jobs ()
## Time the whole scripts in ../jobs, uploads included: in stock Octave, and ported.

function bench_jobs ()
  addpath (fullfile (fileparts (mfilename ("fullpath")), "..", "jobs"));
  printf ("\n%-22s %9s | %8s %6s | %8s %6s\n", "whole jobs, ms", "stock", "cpu", "lead", "gpu", "lead");
  for row = {"job_growth", {}; "job_fit", {}; "job_floyd", {}; "job_drawdown", {{"keep"}}
             "job_kmeans", {}; "job_neighbours", {}; "job_two_legs", {}
             "job_best_offer", {}; "job_peaks", {}}'
    [name, options] = row{:};
    [expected, stock] = feval (name);
    ours = NaN (1, 2);
    for k = 1:1 + gpuminmax ("available")
      gpuminmax ("backend", {"cpu", "gpu"}{k});
      seconds = zeros (1, 3);
      for turn = 1:numel (seconds)
        [observed, seconds(turn)] = feval (name, @gpudata, options{:});
        assert (isequal (observed, expected), "wrong result in %s", name);
      endfor
      ours(k) = median (seconds);
    endfor
    print_row ("%-22s %9.0f | %8.1f %6.1f | %8.1f %6.1f", name, 1e3 * stock,
               [1e3 * ours; stock ./ ours]);
  endfor
endfunction
