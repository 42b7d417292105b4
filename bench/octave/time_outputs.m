## [seconds, outputs] = time_outputs (f, count)
## The median time of `f ()` with COUNT outputs, over as many runs as fit in a
## fifth of a second, and the outputs.

function [seconds, outputs] = time_outputs (f, count)
  seconds = [];
  while (sum (seconds) < 0.2 && numel (seconds) < 1001)
    outputs = cell (1, count);
    started = tic ();
    [outputs{:}] = f ();
    seconds(end+1) = toc (started);
  endwhile
  seconds = median (seconds);
endfunction
