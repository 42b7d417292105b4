## bench_cpu (filter)
## Time whole calls on the CPU engine, on 256 MiB, beside the builtin, NumPy,
## and the same threads merely reading the array.

function bench_cpu (filter)
  bytes = 2^28;
  cells = grid_cells (bytes, filter);
  vectors = ! [cells.complex] & cellfun (@(e) e(2) == 1, {cells.extents});
  gpuminmax ("backend", "cpu");
  printf ("\nCPU engine, %s; %s", __gpuminmax__ ("simd_levels", 1){end},
          regexp (run_python ("numpy_argmin.py", {}), '(?<=peer )[^\n]+',
                  "match", "once"));
  print_heading ("%-22s %7s %6s %6s %6s %6s | %8s %8s | %7s %6s",
                 "whole CPU calls, ms", "ours", "GB/s", "read", "bounds",
                 "lead", "1 thread", "its lead", "builtin", "NumPy");
  share = both = ours = alone = builtin = numpy = NaN (size (cells));
  for k = 1:numel (cells)
    c = cells(k);
    A = cell_array (c);
    [~, observed] = time_call (@gpumin, A, c.dim, 1);
    [builtin(k), expected] = time_call (@min, A, c.dim, 1);
    assert (isequal (observed, expected), "wrong result in %s", c.name);
    if (c.small_output)
      [ours(k), bounds, reading] = time_by_turns (A, c.dim);
      both(k) = merge (c.complex, NaN, bounds / ours(k));
      share(k) = merge (c.complex, NaN, 100 * reading / ours(k));
    else
      ours(k) = time_call (@gpumin, A, c.dim, 1);
    endif
    threads = gpuminmax ("threads", 1);
    alone(k) = time_call (@gpumin, A, c.dim,
                          1 + 4 * c.small_output + 10 * vectors(k));
    gpuminmax ("threads", threads);
    if (vectors(k))
      numpy(k) = figures (run_python ("numpy_argmin.py",
                                      {num2str(bytes), c.type}), c.type, 1);
    endif
    print_row (
      "%-22s %7.1f %6.1f %5.0f%% %6.2f %6.1f | %8.1f %8.1f | %7.0f %6.1f",
      c.name, 1e3 * ours(k), c.input_bytes / ours(k) / 1e9, share(k),
      both(k), builtin(k) / ours(k), 1e3 * alone(k), builtin(k) / alone(k),
      1e3 * builtin(k), 1e3 * numpy(k));
  endfor

  lead = builtin ./ ours;
  summary ("Share of merely reading, small outputs", share, "geometric mean",
           "%.0f%%");
  summary ("gpubounds' time against gpumin's", both, "geometric mean", "%.2fx");
  summary ("gpubounds' time against gpumin's", both, "highest", "%.2fx");
  summary ("Lead over the builtin", lead(! [cells.complex]), "geometric mean",
           "%.1fx");
  summary ("Lead over the builtin, complex double",
           lead(strcmp ({cells.type}, "cdouble")), "lowest", "%.1fx");
  summary ("One thread's lead over the builtin", builtin ./ alone, "lowest",
           "%.2fx");
  summary ("One thread's lead over NumPy", numpy ./ alone, "lowest", "%.2fx");
endfunction

## By turns and in changing order, so that all find the caches and the cores in
## the same state.  Reading gets the best of six ways.
function [ours, bounds, reading] = time_by_turns (A, dim)
  threads = gpuminmax ("threads");
  seconds = zeros (9, 8);
  for turn = 1:rows (seconds)
    for entry = randperm (columns (seconds))
      started = tic ();
      if (entry == 1)
        [v, i] = gpumin (A, [], dim);
      elseif (entry == 2)
        [lo, hi, ilo, ihi, total] = gpubounds (A, dim);
      else
        read_array (A, threads, merge (entry <= 5, 1, 4), mod (entry, 3));
      endif
      seconds(turn, entry) = toc (started);
    endfor
  endfor
  seconds = median (seconds);
  ours = seconds(1);
  bounds = seconds(2);
  reading = min (seconds(3:end));
endfunction
