## [seconds, result] = time_call (f, A, dim, runs)
## The median time of `[v, i] = f (A, [], dim)`, and the result.  Of a large one
## only a sample is kept, so that the next call can reuse its memory.

function [seconds, result] = time_call (f, A, dim, runs)
  seconds = zeros (1, runs);
  for run = 1:runs
    v = i = [];
    started = tic ();
    [v, i] = f (A, [], dim);
    seconds(run) = toc (started);
  endfor
  seconds = median (seconds);
  kept = round (linspace (1, numel (v), min (numel (v), 2^20)));
  result = {v(kept), i(kept)};
endfunction
