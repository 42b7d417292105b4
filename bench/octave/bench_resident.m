## bench_resident (link_rate)
## Time whole calls on arrays that are kept on the card.

function bench_resident (link_rate)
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
  print_row ("%-66s %.0f%%", "gpudata (A) on 1 GiB, share of the link rate",
             100 * sizeof (A) / median (seconds) / link_rate);
  print_row ("%-66s %.0f GB/s, %.0fx the builtin", "gpumin (G) on 1 GiB of doubles",
             sizeof (A) / ours / 1e9, builtin / ours);
  print_row ("%-66s %.0f us", "gpumin (G) on 1000 doubles",
             1e6 * time_call (@gpumin, gpudata (A(1:1000)), 1, 1001));
endfunction
