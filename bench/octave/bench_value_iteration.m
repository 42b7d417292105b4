## bench_value_iteration (backend)
## Time 20 sweeps over 3000 states, the upload included, beside stock Octave.

function bench_value_iteration (backend)
  gpuminmax ("backend", backend);
  capital = linspace (0.05, 5, 3000)';
  rewards = log (max (capital .^ 0.33 + 0.9 * capital - capital', 0));

  tic ();
  expected = zeros (size (capital));
  for sweep = 1:20
    [expected, policy] = max (rewards + 0.95 * expected', [], 2);
  endfor
  stock = toc ();

  seconds = zeros (1, 5);
  for run = 1:numel (seconds)
    G = [];
    tic ();
    G = gpudata (rewards);
    value = zeros (size (capital));
    for sweep = 1:20
      [value, choice] = gpumax (G, [], 2, "plus", 0.95 * value');
    endfor
    seconds(run) = toc ();
    assert ({value, choice}, {expected, policy});
  endfor
  measure = sprintf ("Value iteration under \"%s\"", backend);
  print_figure (measure, 1e3 * median (seconds), "%.1f ms");
  print_figure ([measure ", lead"], stock / median (seconds), "%.0fx");
endfunction
