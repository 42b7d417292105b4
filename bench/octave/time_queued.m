## seconds = time_queued (code, passes, x)
## The median time of one pass of a loop over CODE, which may use `x` and the
## counter `k`.  The loop waits for its work at the end.

function seconds = time_queued (code, passes, x)
  seconds = zeros (1, 5);
  for run = 1:numel (seconds)
    eval (["started = tic (); for k = 1:passes, " code "; end"]);
    gpuminmax ("wait");
    seconds(run) = toc (started) / passes;
  endfor
  seconds = median (seconds);
endfunction
