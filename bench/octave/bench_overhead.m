## bench_overhead ()
## Time what a gpudata adds to one statement, and what its overloads add to
## builtins on ordinary arrays.

function bench_overhead ()
  gpuminmax ("backend", "auto");
  print_heading ("%-42s %9s %9s %9s", "one statement, us", "ordinary",
                 "gpudata", "extra");
  [small, large] = deal (rand (10, 1), rand (300));
  for row = {"x + 1", small; "x .* x", small; "abs (x)", small; "x(3)", small
             "x(3)", large; "x + 1", large; "x .* x", large; "x'", large
             "x(:, 2:200)", large; "x(:)", large}'
    [code, A] = row{:};
    is_lazy = numel (A) > numel (small) && ! strcmp (code, "x(3)");
    seconds = time_statements ({merge(is_lazy, "x + 1", code), code},
                               {merge(is_lazy, small, A), gpudata(A)});
    print_row ("%-42s %9.2f %9.2f %9.2f",
               sprintf ("%s of %d%s", code, numel (A),
                        merge (is_lazy, ", against x + 1 of 10", "")),
               1e6 * [seconds, diff(seconds)]);
  endfor

  ## The overloads cannot be taken out again, so this needs a new Octave.  There
  ## each builtin is timed against `any`, which never has an overload.
  [~, output] = system (new_octave_command (
    ['x = rand (10, 1); for k = 1:2,' ...
     ' t = time_statements ({"any (x)", "min (x)", "sum (x)"}, {x, x, x});' ...
     ' disp (t(2:3) / t(1)); gpudata (x); end']));
  ratios = str2num (output);
  printf ("\n");
  for k = 1:2
    print_figure ([{"min", "sum"}{k} " of 10 elements, once overloaded"],
                  ratios(2, k) / ratios(1, k), "%.2fx");
  endfor
endfunction
