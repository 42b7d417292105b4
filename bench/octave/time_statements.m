## seconds = time_statements (codes, arrays)
## The least time of one pass of a loop over "y = CODE", with `x` as the array.
## The loops take turns, so that a slow spell of the machine meets them all.

function seconds = time_statements (codes, arrays)
  passes = 5000;
  seconds = Inf (size (codes));
  for turn = 1:31
    for k = 1:numel (codes)
      x = arrays{k};
      eval (["started = tic (); for pass = 1:passes, y = " codes{k} ...
             "; endfor"]);
      seconds(k) = min (seconds(k), toc (started) / passes);
    endfor
  endfor
endfunction
