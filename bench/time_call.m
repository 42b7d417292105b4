## [seconds, v, i] = time_call (f, A, dim, runs)
## The median time of `[v, i] = f (A, [], dim)`.

function [seconds, v, i] = time_call (f, A, dim, runs)
  seconds = zeros (1, runs);
  for run = 1:runs
    v = i = [];
    started = tic ();
    [v, i] = f (A, [], dim);
    seconds(run) = toc (started);
  endfor
  seconds = median (seconds);
endfunction
