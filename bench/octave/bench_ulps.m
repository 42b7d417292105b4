## bench_ulps ()
## The largest difference of the device's library functions from Octave's.

function bench_ulps ()
  gpuminmax ("backend", "gpu");
  print_heading ("%-22s %8s %8s", "difference, ulp", "double", "single");
  x = 2 .^ (12 * rand (2e6, 1) - 6);
  for f = {@exp, @log, @log1p, @log2, @log10, @sin, @cos, @tanh, ...
           @(x) x .^ 0.33, @(x) 1.5 .^ x, @(x) hypot(x, 1.7)}
    ulps = @(x) max (abs (gather (f{1} (gpudata (x))) - f{1} (x))
                     ./ eps (f{1} (x)));
    print_row ("%-22s %8.0f %8.0f", func2str (f{1}), ulps (x),
               double (ulps (single (x))));
  endfor
endfunction
