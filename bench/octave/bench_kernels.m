## link_rate = bench_kernels (filter, with_others)
## Time the kernels on 1 GiB that is already on the card, beside the read ceiling
## and CUB and, if WITH_OTHERS, the Python peers and the builtin.

function link_rate = bench_kernels (filter, with_others)
  cells = grid_cells (2^30, filter);
  random = arrayfun (@(c) {spec(c, "random")}, cells);
  ordered = arrayfun (@ordered_specs, cells, "UniformOutput", false);
  bounds = arrayfun (@(c) {spec(c, "bounds")}, cells);
  has_bounds = [cells.small_output] & ! [cells.complex];
  output = run_kernels ("reductions", [random, ordered{:}, bounds(has_bounds)]);
  ceiling = figures (output, "ceiling", 1);
  link_rate = figures (output, "link", 1);
  peer_output = "";
  if (with_others)
    peer_output = run_python ("reductions.py", random);
  endif

  printf ("\n%s: read ceiling %.0f GB/s, link %.1f GB/s\n%s\n", gpuminmax ("name"),
          ceiling / 1e9, link_rate / 1e9,
          strjoin (regexp (peer_output, '(?<=peer )[^\n]+', "match"), ", "));
  printf ("%-22s %6s %7s %6s %6s | %7s %7s %7s %7s %5s | %7s\n", "kernels, ms", "ours",
          "ceiling", "order", "bounds", "CUB", "PyTorch", "CuPy", "JAX", "lead", "builtin");
  share = swing = both = lead = NaN (size (cells));
  small_cells = grid_cells (2^25, filter);
  for k = 1:numel (cells)
    [ours, cub] = num2cell (figures (output, random{k}, 2)){:};
    peers = [cub, figures(peer_output, random{k}, 3)];
    share(k) = 100 * cells(k).moved_bytes / ours / ceiling;
    others = cellfun (@(name) figures (output, name, 1), ordered{k});
    swing(k) = 100 * max ([NaN, abs(others / ours - 1)]);
    both(k) = figures (output, bounds{k}, 1) / ours;
    lead(k) = min (peers) / ours;
    builtin = NaN;
    if (with_others)
      c = small_cells(k);
      builtin = (time_call (@min, cell_array (c), c.dim, 1)
                 * cells(k).input_bytes / c.input_bytes);
    endif
    print_row ("%-22s %6.3f %6.1f%% %5.1f%% %6.2f | %7.3f %7.3f %7.3f %7.3f %5.2f | %7.0f",
               cells(k).name, 1e3 * ours, share(k), swing(k), both(k), 1e3 * peers,
               lead(k), 1e3 * builtin);
  endfor

  complex = [cells.complex];
  summary ("Share of the read ceiling", share(! complex), "geometric mean", "%.1f%%");
  summary ("Share of the read ceiling", share(! complex), "lowest", "%.1f%%");
  summary ("Share of the read ceiling, complex", share(complex), "lowest", "%.1f%%");
  summary ("Lead over the fastest peer", lead, "geometric mean", "%.2fx");
  summary ("Lead over the fastest peer", lead, "lowest", "%.2fx");
  summary ("Change in time with the order of the data", swing, "highest", "%.1f%%");
  summary ("gpubounds' time against gpumin's", both, "geometric mean", "%.2fx");
  summary ("gpubounds' time against gpumin's", both, "highest", "%.2fx");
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
