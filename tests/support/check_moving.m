## check_moving (A, reach, dim)
## Moving minima or maxima, with both kinds of ends, against the reference.

function check_moving (A, reach, dim)
  n = size (A, dim);
  [first, last] = deal ((1:n) - reach(1), (1:n) + reach(2));
  check_by_ranges ("gpumov%s", A, {reach, dim}, max (first, 1), min (last, n),
                   dim);
  whole = first >= 1 & last <= n;
  check_by_ranges ("gpumov%s", A, {reach, dim, "Endpoints", "discard"},
               first(whole), last(whole), dim);
endfunction
