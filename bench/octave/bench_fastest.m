## bench_fastest ()
## Time whole calls on host arrays of several sizes under "cpu", "gpu" and
## "fastest".

function bench_fastest ()
  print_heading ("%-28s %9s %9s %9s %6s %6s", "fastest, ms", "cpu", "gpu",
                 "fastest", "ratio", "first");
  ratios = firsts = [];
  for side = [30 250 1000 4000]
    A = rand (side);
    [labels, points] = deal (randi (side, side),
                             reshape (single (A(1:8 * 8 * side / 10)), [], 8));
    ends = sort (randi (numel (A), numel (A) / 10, 2), 2);
    [first, last] = deal (ends(:, 1), ends(:, 2));
    square = A(1:min (end, 1500), 1:min (end, 1500));
    calls = {"gpumin", @() gpumin(A);
             "gpumin of a sum", @() gpumin(A, [], 2, "plus", A(1, :))
             "gpubounds", @() gpubounds(A, 2); "gpumink", @() gpumink(A, 10)
             "gpucummin", @() gpucummin(A); "gpumovmin", @() gpumovmin(A, 21)
             "gpurangemin", @() gpurangemin(A(:), first, last)
             "gpumintable", @() gpumintable(A(1:30, :))
             "gpugroupmin", @() gpugroupmin(A, labels);
             "gpuminfilt", @() gpuminfilt(A, 15)
             "gpuknnsearch", @() gpuknnsearch(points, points)
             "gpuminplus", @() gpuminplus(square, square)};
    for call = calls'
      [name, f] = call{:};
      [seconds, first_choice] = time_by_turns (f);
      ratios(end+1) = seconds(3) / min (seconds(1:2));
      firsts(end+1) = seconds(first_choice) / min (seconds(1:2));
      print_row ("%-28s %9.3f %9.3f %9.3f %6.2f %6.2f",
                 sprintf ("%s, %d", name, side), 1e3 * seconds, ratios(end),
                 firsts(end));
    endfor
  endfor
  for statistic = {"geometric mean", "highest"}
    summary ('"fastest" against the better backend', ratios, statistic{1},
             "%.2fx");
    summary ("Its first choice against the better", firsts, statistic{1},
             "%.2fx");
  endfor
endfunction

## Each backend gets a few calls in a row, as a loop would make them.
function [seconds, first_choice] = time_by_turns (f)
  backends = {"cpu", "gpu", "fastest"};
  seconds = zeros (3, 3);
  for turn = 1:rows (seconds)
    for k = 1:numel (backends)
      gpuminmax ("backend", backends{k});
      [~, ~] = f ();
      if (turn == 1)
        first_choice = 1 + strcmp (gpuminmax ("last"), "gpu");
      endif
      seconds(turn, k) = time_outputs (f, 2, 0.02);
    endfor
  endfor
  seconds = median (seconds);
endfunction
