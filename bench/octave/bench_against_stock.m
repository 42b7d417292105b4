## bench_against_stock (part)
## Time whole calls with values alone on the CPU engine: of the "groups" beside
## accumarray, or of the "filters" beside the image package's imerode, if that
## is installed.

function bench_against_stock (part)
  gpuminmax ("backend", "cpu");
  print_heading ("%-36s %7s | %7s %6s", "values alone, ms", "ours", "stock",
                 "lead");
  if (strcmp (part, "groups"))
    x = rand (2e7, 1);
    for count = [16 1e4 1e7]
      labels = randi (count, size (x));
      compare (sprintf ("2e7 doubles in %d groups", count),
               @() gpugroupmin (x, labels),
               @() accumarray (labels, x, [], @min));
    endfor
  elseif (! isempty (pkg ("list", "image")))
    pkg load image
    [dx, dy] = ndgrid (-10:10);
    for type = {"uint8", "single", "double"}
      A = cast (255 * rand (2048), type{1});
      for window = {"3 x 3", true(3); "15 x 15", true(15);
                    "disk of radius 10", hypot(dx, dy) <= 10}'
        compare (sprintf ("2048^2 %s, %s", type{1}, window{1}),
                 @() gpuminfilt (A, window{2}), @() imerode (A, window{2}));
      endfor
    endfor
  endif
endfunction

function compare (name, ours, stock)
  seconds = [time_outputs(ours, 1), time_outputs(stock, 1)];
  assert (isequaln (ours (), stock ()), "wrong result for %s", name);
  print_row ("%-36s %7.1f | %7.1f %6.1f", name, 1e3 * seconds,
             seconds(2) / seconds(1));
endfunction
