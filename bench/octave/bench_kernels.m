## bench_kernels (filter, with_others)
## Time the kernels on 1 GiB that is already on the card, beside the read
## ceiling and CUB and, if WITH_OTHERS, the Python peers and the builtin.

function bench_kernels (filter, with_others)
  cells = grid_cells (2^30, filter);
  random = arrayfun (@(c) {spec(c, "random")}, cells);
  ordered = arrayfun (@ordered_specs, cells, "UniformOutput", false);
  bounds = arrayfun (@(c) {spec(c, "bounds")}, cells);
  has_bounds = [cells.small_output] & ! [cells.complex];
  output = run_kernels ("reductions", [random, ordered{:}, bounds(has_bounds)]);
  ceiling = figures (output, "ceiling", 1);
  cub_output = run_kernels ("cub", [random, bounds(has_bounds)]);
  peer_output = "";
  if (with_others)
    peer_output = run_python ("reductions.py", random);
  endif

  printf ("\n%s\n", strjoin (regexp ([cub_output peer_output],
                                     '(?<=peer )[^\n]+', "match"), ", "));
  print_figure ("Read ceiling", ceiling / 1e9, "%.0f GB/s");
  print_heading ("%-22s %6s %7s %6s | %7s %7s %7s %7s %7s %5s | %6s %9s | %7s",
                 "kernels, ms", "ours", "ceiling", "order", "CUB", "PyTorch",
                 "compile", "CuPy", "JAX", "lead", "bounds", "ArgMinMax",
                 "builtin");
  share = swing = both = lead = both_lead = NaN (size (cells));
  small_cells = grid_cells (2^25, filter);
  for k = 1:numel (cells)
    ours = figures (output, random{k}, 1);
    peers = [figures(cub_output, random{k}, 1), ...
             figures(peer_output, random{k}, 4)];
    share(k) = 100 * cells(k).moved_bytes / ours / ceiling;
    others = cellfun (@(name) figures (output, name, 1), ordered{k});
    swing(k) = 100 * max ([NaN, abs(others / ours - 1)]);
    both(k) = figures (output, bounds{k}, 1) / ours;
    both_lead(k) = figures (cub_output, bounds{k}, 1) ...
                   / figures (output, bounds{k}, 1);
    lead(k) = min (peers) / ours;
    builtin = NaN;
    if (with_others)
      c = small_cells(k);
      builtin = (time_call (@min, cell_array (c), c.dim, 1)
                 * cells(k).input_bytes / c.input_bytes);
    endif
    print_row (["%-22s %6.3f %6.1f%% %5.1f%% | " ...
                "%7.3f %7.3f %7.3f %7.3f %7.3f %5.2f | %6.2f %9.2f | %7.0f"],
               cells(k).name, 1e3 * ours, share(k), swing(k), 1e3 * peers,
               lead(k), both(k), both_lead(k), 1e3 * builtin);
  endfor

  complex = [cells.complex];
  summary ("Share of the read ceiling", share(! complex), "geometric mean",
           "%.1f%%");
  summary ("Share of the read ceiling", share(! complex), "lowest", "%.1f%%");
  summary ("Share of the read ceiling, complex", share(complex), "lowest",
           "%.1f%%");
  summary ("Lead over the fastest peer", lead, "geometric mean", "%.2fx");
  summary ("Lead over the fastest peer", lead, "lowest", "%.2fx");
  summary ("Change in time with the order of the data", swing, "highest",
           "%.1f%%");
  summary ("gpubounds' time against gpumin's", both, "geometric mean", "%.2fx");
  summary ("gpubounds' time against gpumin's", both, "highest", "%.2fx");
  summary ("gpubounds' lead over CUB's ArgMinMax", both_lead, "lowest",
           "%.2fx");
endfunction

function text = spec (c, pattern)
  shape = merge (c.dim == 1, [1, c.extents], [c.extents, 1]);
  text = sprintf ("%s:%d:%d:%d:%s", c.type, shape, pattern);
endfunction

function specs = ordered_specs (c)
  patterns = {"sorted", "reversed", "constant", "half-nan"};
  count = ! c.complex * (3 + any (strcmp (c.type, {"double", "single"})));
  specs = cellfun (@(pattern) {spec(c, pattern)}, patterns(1:count));
  specs = [{}, specs];
endfunction
