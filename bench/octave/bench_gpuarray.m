## bench_gpuarray ()
## Time a model that is written for MATLAB's gpuArray, beside the same model
## vectorised, both in stock Octave and with a gpudata.  Also time tracing, and
## what the names cost ordinary calls of the constructors.

function bench_gpuarray ()
  k = linspace (0.05, 5, 2000)';
  z = reshape (linspace (0.9, 1.1, 7), 1, 1, []);
  gpuminmax ("backend", "auto");
  print_heading ("%-28s %8s %9s %8s %6s %6s", "2000 x 2000 x 7, ms", "stock",
                 "by hand", "arrayfun", "lead", "ratio");
  gpuminmax ("gpuArray", true);
  unwind_protect
    for risk = [2 2.5]
      models = {@() solve(vectorised (k, z, risk)), ...
                @() solve(vectorised (gpudata (k), z, risk)), ...
                @() solve(arrayfun (@reward, gpuArray (k), k', z, risk))};
      models{2} ();  # this starts CUDA
      started = tic ();
      expected = models{1} ();
      seconds = [toc(started), cellfun(@(f) time_outputs (f, 1), models(2:3))];
      assert (models{3} (), expected, -1e-12);
      print_row ("%-28s %8.0f %9.1f %8.1f %6.1f %6.2f",
                 sprintf ("risk aversion %g", risk), 1e3 * seconds,
                 seconds(1:2) .^ [1 -1] .* seconds(3) .^ [-1 1]);
    endfor
    x = gpuArray (rand (100, 1));
    print_heading ("%-28s %8s", "tracing", "ms");
    print_row ("%-28s %8.1f", "100 paths",
               1e3 * time_outputs (@() arrayfun (@after_tax, x, x'), 1));
  unwind_protect_cleanup
    gpuminmax ("gpuArray", false);
  end_unwind_protect

  print_heading ("%-28s %8s", "ordinary calls, on against off", "ratio");
  for call = {"zeros (3)", 'ones (2, 3, "single")', "true", "rand (3)"}
    seconds = zeros (2, 15);
    for run = 1:numel (seconds)
      gpuminmax ("gpuArray", mod (run, 2));
      seconds(run) = time_queued (["y = " call{1}], 5000, []);
    endfor
    print_row ("%-28s %8.3f", call{1}, median (seconds(1, :) ./ seconds(2, :)));
  endfor
endfunction

function u = reward (next, now, shock, risk)
  c = shock * now ^ 0.3 + 0.9 * now - next;
  u = -Inf;
  if (c > 0)
    u = c ^ (1 - risk) / (1 - risk);
  endif
endfunction

function R = vectorised (k, z, risk)
  c = z .* k' .^ 0.3 + 0.9 * k' - k;
  R = max (c, 0) .^ (1 - risk) / (1 - risk);
endfunction

function V = solve (R)
  [n, ~, shocks] = size (R);
  P = (eye (shocks) + 1 / shocks) / 2;
  V = zeros (n, shocks);
  for sweep = 1:20
    EV = reshape (V * P', n, 1, shocks);
    [V, best] = max (R + 0.95 * EV, [], 1);
    V = reshape (V, n, shocks);
  endfor
  V = gather (V);
endfunction

## Each of two incomes falls in one of ten brackets.
function u = after_tax (wage, rent)
  u = log (1 + net (wage) + net (rent));
endfunction

function income = net (income)
  for bracket = 1:9
    if (income < bracket / 10)
      break;
    endif
  endfor
  income *= 1 - bracket / 30;
endfunction
