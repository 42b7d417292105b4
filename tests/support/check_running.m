## check_running (A, dim)
## Running minima or maxima, both ways, against the reference.

function check_running (A, dim)
  n = size (A, dim);
  check_by_ranges ("gpucum%s", A, {dim}, ones (1, n), 1:n, dim);
  check_by_ranges ("gpucum%s", A, {dim, "reverse"}, repmat (n, 1, n), 1:n, dim);
endfunction
