## bench_operators ()
## Time what an expression costs at its first use, and a scan whose results
## stay.

function bench_operators ()
  gpuminmax ("backend", merge (gpuminmax ("available"), "gpu", "cpu"));
  printf ("\n");
  G = gpudata (rand (2000));
  max (G + 1);
  extra = [];
  for f = {@(X) max(sin (X) .* X - 3), @(X) min(single (X) .^ 1.5, [], 2), ...
           @(X) gpubounds(exp (X) ./ (X + 2)), ...
           @(X) gpudata(abs (X - 0.5) > 0.1)}
    seconds = zeros (1, 4);
    for run = 1:numel (seconds)
      started = tic ();
      y = f{1} (G);
      gpuminmax ("wait");
      seconds(run) = toc (started);
    endfor
    extra(end+1) = seconds(1) - median (seconds(2:end));
  endfor
  summary ("Extra time at an expression's first use", 1e3 * extra, "highest",
           "%.1f ms");

  G = gpudata (rand (2^26, 1, "single"));
  seconds = zeros (1, 7);
  for run = 1:numel (seconds)
    v = i = [];
    started = tic ();
    [v, i] = gpucummin (G);
    gpuminmax ("wait");
    seconds(run) = toc (started);
  endfor
  summary ('gpucummin (G) of 2^26 singles', 1e3 * median (seconds),
           "highest", "%.2f ms");
endfunction
