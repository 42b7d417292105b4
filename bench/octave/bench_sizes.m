## bench_sizes ()
## Time whole calls against size, on a column of each class.  The leads are the
## GPU's over the builtin.  The times for doubles also go to sizes.txt, which
## sizes.gp plots.

function bench_sizes ()
  types = {"double", "single", "int32", "uint16", "uint8"};
  counts = [10, 100, 1e3, 1e4, 2^15, 1e5, 2 .^ (17:21), 2^23, 2^25];
  times = NaN (numel (counts), 3, numel (types));
  for t = 1:numel (types)
    for k = 1:numel (counts)
      x = cast (255 * rand (counts(k), 1), types{t});
      times(k, 1, t) = time_loop ("min", x);
      gpuminmax ("backend", "cpu");
      times(k, 2, t) = time_loop ("gpumin", x);
      if (gpuminmax ("available"))
        gpuminmax ("backend", "gpu");
        times(k, 3, t) = time_loop ("gpumin", x);
      endif
    endfor
  endfor

  print_heading (["%-11s %9s %9s %9s |" repmat(" %11s", size (types))],
                 "doubles, us", "builtin", "CPU", "GPU",
                 strcat (types, " lead"){:});
  for k = 1:numel (counts)
    print_row (["%-11s %9.1f %9.1f %9.1f |" repmat(" %11.2f", size (types))],
               num2str (counts(k)), 1e6 * times(k, :, 1),
               times(k, 1, :) ./ times(k, 3, :));
  endfor
  dlmwrite ("sizes.txt", [8 * counts', times(:, :, 1)], " ", "precision", 9);

  lead = times(:, 1, :) ./ times(:, 2, :);
  gpuminmax ("backend", "auto");
  row = rand (1, 10);
  summary ("Time against the builtin, 10 elements",
           [1 ./ lead(1, :), time_loop("gpumin", row) / time_loop("min", row)],
           "highest", "%.2fx");
  summary ("The CPU engine's lead from 10^5 elements up",
           lead(counts >= 1e5, :)(:), "lowest", "%.2fx");
endfunction

## Short calls are timed in a loop, and by name, as a script would make them.
function seconds = time_loop (name, x)
  calls = ceil (min (2000, 2e6 / numel (x)));
  seconds = zeros (1, 7);
  for run = 1:numel (seconds)
    eval (["started = tic (); for k = 1:calls, [v, i] = " name " (x); end;" ...
           "seconds(run) = toc (started) / calls;"]);
  endfor
  seconds = median (seconds);
endfunction
