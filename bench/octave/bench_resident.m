## bench_resident ()
## Time whole calls on arrays that are kept on the card.

function bench_resident ()
  gpuminmax ("backend", "gpu");
  A = cell_array (grid_cells (2^30, "^double vector"));
  seconds = zeros (1, 5);
  for run = 1:numel (seconds)
    G = [];
    tic ();
    G = gpudata (A);
    seconds(run) = toc ();
  endfor
  [builtin, expected] = time_call (@min, A, 1, 1);
  [ours, observed] = time_call (@gpumin, G, 1, 101);
  assert (observed, expected);

  printf ("\n");
  print_figure ("gpudata (A) on 1 GiB, share of the link rate",
                100 * sizeof (A) / median (seconds) / link_rate (), "%.0f%%");
  print_figure ("gpumin (G) on 1 GiB of doubles", sizeof (A) / ours / 1e9,
                "%.0f GB/s");
  print_figure ("gpumin (G) on 1 GiB of doubles, lead", builtin / ours,
                "%.0fx");
  print_figure ("gpumin (G) on 1000 doubles", 1e6
                * time_call (@gpumin, gpudata (A(1:1000)), 1, 1001), "%.0f us");
  summary ("Spectra of real signals against those of complex ones",
           tie_costs (), "highest", "%.2fx");
endfunction

## The peak of a real signal's spectrum ties with its conjugate.
function ratios = tie_costs ()
  ratios = [];
  for entry = {"double", [2^22, 1], 1; "double", [1024, 4096], 1;
               "single", [4096, 2048], 2}'
    [type, extents, dim] = entry{:};
    signal = randn (extents, type);
    spectra = {gpudata(fft (signal, [], dim)), ...
               gpudata(fft (signal + 1i * randn (extents), [], dim))};
    for options = {{}, {"Transform", "abs"}}
      seconds = ...
        cellfun (@(G) time_outputs (@() gpumax (G, [], dim, options{1}{:}), 2),
                 spectra);
      ratios(end+1) = seconds(1) / seconds(2);
    endfor
  endfor
endfunction
