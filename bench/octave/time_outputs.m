## [seconds, outputs] = time_outputs (f, count, budget)
## The median time of `f ()` with COUNT outputs, over as many runs as fit in
## BUDGET seconds, and the outputs.

function [seconds, outputs] = time_outputs (f, count, budget = 0.2)
  seconds = [];
  while (sum (seconds) < budget && numel (seconds) < 1001)
    outputs = cell (1, count);
    started = tic ();
    [outputs{:}] = f ();
    seconds(end+1) = toc (started);
  endwhile
  seconds = median (seconds);
endfunction
