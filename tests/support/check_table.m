## check_table (A, dim)
## A table of minima or maxima, against the reference.

function check_table (A, dim)
  [name, nanflag] = any_order ();
  n = size (A, dim);
  [first, last] = find (triu (true (n)));
  [v, i] = range_reference (name, A, first, last, dim, nanflag);
  by_slice = @(X) permute (X, [dim, setdiff(1:max (dim, ndims (X)), dim)])(:,
                                                                           :);
  places = by_slice (reshape (1:numel (v), size (v)));
  T = repmat (cast (0, class (v)), n * n, columns (places));
  I = zeros (size (T));
  T(first + n * (last - 1), :) = reshape (v(places), size (places));
  I(first + n * (last - 1), :) = by_slice (i);
  check_outputs (["gpu" name "table"], {anywhere(A), dim, nanflag},
                 reshape (T, n, n, columns (T)),
                 reshape (I, n, n, columns (T)));
endfunction
