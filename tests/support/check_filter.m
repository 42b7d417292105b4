## check_filter (A, window, stride, ends)
## Hold gpuminfilt or gpumaxfilt against a plain loop over the window's
## elements.  WINDOW is a logical mask, or like STRIDE a row with a number for
## two dimensions or more.

function check_filter (A, window, stride = [1 1], ends = "shrink")
  [name, nanflag] = any_order ();
  a = gather (A);
  mask = window;
  if (! islogical (window))
    mask = true (window);
    window = merge (all (window == 1), 1, window);
  endif
  dims = 1:max (ndims (a), ndims (mask));
  [n, width] = deal (size (a, dims), size (mask, dims));
  steps = [stride, ones(size (dims))];
  before = min (floor (width / 2), max (width - steps(dims), 0));

  ## Beyond the edges lie ranks that never win.
  ranks = Inf (n + width - 1);
  inside = arrayfun (@(d) {before(d) + (1:n(d))}, dims);
  ranks(inside{:}) = ranks_of (a, name, nanflag);
  places = zeros (size (ranks));
  places(inside{:}) = reshape (1:numel (a), n);
  if (strcmp (ends, "shrink"))
    starts = arrayfun (@(d) {1:steps(d):n(d)}, dims);
  else
    starts = arrayfun (@(d) {before(d) + (1:steps(d):n(d) - width(d) + 1)},
                       dims);
  endif

  i = zeros (cellfun (@numel, starts));
  best = Inf (size (i));
  at = cell (size (dims));
  for element = find (mask(:))'
    [at{:}] = ind2sub (width, element);
    shifted = cellfun (@(start, k) {start + k - 1}, starts, at);
    wins = ranks(shifted{:}) < best;
    best(wins) = ranks(shifted{:})(wins);
    i(wins) = places(shifted{:})(wins);
  endfor
  check_outputs (["gpu" name "filt"],
                 {A, window, "Stride", stride, "Endpoints", ends, nanflag},
                 winners_at (a, i), i);
endfunction
