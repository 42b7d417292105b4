## bench_scan_calls ()
## Time whole calls with many winners to a slice, on host arrays, beside what
## stock Octave offers.

function bench_scan_calls ()
  print_heading ("%-40s %9s | %8s %8s | %8s %8s",
                 "scans against stock Octave, ms", "stock", "cpu", "cpu lead",
                 "gpu", "gpu lead");
  for count = [2 1]
    A = rand (fix (sqrt (2^25 / count)));
    label = ["cummin, 256 MiB of " {"v", "[v, i]"}{count} ", "];
    compare ([label "vector"], count, @() cummin (A(:)), @() gpucummin (A(:)));
    for dim = 1:2
      compare ([label sprintf("dim %d", dim)], count, @() cummin (A, dim),
               @() gpucummin (A, dim));
    endfor
  endfor

  logs = randi (999, 150, 2983, "int32");
  compare ("table, 256 MiB", 1, @() stock_table (logs), @() gpumintable (logs));
  log = logs(:, 1);
  compare ("one table of 150, under \"auto\"", 1, @() stock_table (log),
           @() gpumintable (log), {"auto"});

  x = rand (1e5, 1);
  compare ("movmin, 1e5 doubles, window 1001", 1, @() movmin (x, 1001),
           @() gpumovmin (x, 1001));

  A = rand (20000, 500);
  compare ("10 of 20000 x 500, against sort", 2, @() by_sort (A, 10),
           @() gpumink (A, 10));
  compare ("10 of 20000 x 500, against nth_element", 2,
           @() by_nth_element (A, 10), @() gpumink (A, 10));
  gpuminmax ("backend", "cpu");
  ratios = [];
  for entry = {A, 10; A(:), 100; A(:), 1e5}'
    [X, k] = entry{:};
    sorted = reshape (linspace (0, 1, numel (X)), size (X));
    seconds = cellfun (@(X) time_outputs (@() gpumink (X, k), 2),
                       {X, sorted, -sorted, ones(size (X))});
    ratios = [ratios, seconds(2:end) / seconds(1)];
  endfor
  summary ("gpumink on the CPU: ordered data against random", ratios, "highest",
           "%.2fx");
endfunction

function compare (name, count, stock, ours, backends = {"cpu", "gpu"})
  [builtin, expected] = time_outputs (stock, count);
  seconds = NaN (1, 2);
  for k = 1:min (numel (backends), 1 + gpuminmax ("available"))
    gpuminmax ("backend", backends{k});
    observed = cell (1, count);
    [observed{:}] = ours ();
    assert (isequal (observed, expected), "wrong result in %s", name);
    observed = [];
    seconds(k) = time_outputs (ours, count);
  endfor
  print_row ("%-40s %9.3f | %8.3f %8.2f | %8.3f %8.2f", name, 1e3 * builtin,
             [1e3 * seconds; builtin ./ seconds]);
endfunction

function T = stock_table (logs)
  n = rows (logs);
  T = zeros (n, n, columns (logs), class (logs));
  for s = 1:n
    T(s, s:n, :) = cummin (logs(s:n, :), 1);
  endfor
endfunction

function [v, i] = by_sort (A, k)
  [v, i] = sort (A);
  [v, i] = deal (v(1:k, :), i(1:k, :));
endfunction

## This works only where the kth value has no tie.
function [v, i] = by_nth_element (A, k)
  kept = A <= nth_element (A, k);
  [i, ~] = find (kept);
  [v, order] = sort (reshape (A(kept), k, []));
  i = i(order + k * (0:columns (A) - 1));
endfunction
