## check_ranges (A, count, dim)
## COUNT random ranges, with lengths spread evenly over the powers of two,
## against the reference.

function check_ranges (A, count, dim)
  n = size (A, dim);
  lengths = round (n .^ rand (1, count * (n > 0)));
  first = ceil ((n - lengths + 1) .* rand (size (lengths)));
  last = first + lengths - 1;
  check_by_ranges ("gpurange%s", A, {first, last, dim}, first, last, dim);
endfunction
