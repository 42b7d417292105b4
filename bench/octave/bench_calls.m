## bench_calls (filter)
## Time whole calls from Octave on 1 GiB host arrays, the copy to the card
## included, in the real cells whose outputs are small.

function bench_calls (filter)
  cells = grid_cells (2^30, filter);
  cells = cells([cells.small_output] & ! [cells.complex]);
  gpuminmax ("backend", "gpu");
  print_heading ("%-22s %7s %6s %6s | %7s %6s", "whole GPU calls", "ms", "GB/s",
                 "link", "builtin", "lead");
  share = lead = NaN (size (cells));
  for k = 1:numel (cells)
    c = cells(k);
    A = cell_array (c);
    [~, observed] = time_call (@gpumin, A, c.dim, 1);
    [builtin, expected] = time_call (@min, A, c.dim, 1);
    assert (isequal (observed, expected), "wrong result in %s", c.name);
    ours = time_call (@gpumin, A, c.dim, 7);
    share(k) = 100 * c.input_bytes / ours / link_rate ();
    lead(k) = builtin / ours;
    print_row ("%-22s %7.1f %6.1f %5.0f%% | %7.0f %6.1f", c.name, 1e3 * ours,
               c.input_bytes / ours / 1e9, share(k), 1e3 * builtin, lead(k));
  endfor
  print_figure ("Link rate", link_rate () / 1e9, "%.1f GB/s");
  summary ("Share of the link rate", share, "geometric mean", "%.0f%%");
  summary ("Share of the link rate", share, "lowest", "%.0f%%");
  summary ("Lead over the builtin on doubles",
           lead(strcmp ({cells.type}, "double")), "lowest", "%.1fx");
endfunction
