## check_top_k (A, counts, dim)
## gpumink or gpumaxk, with each k of COUNTS, against a stable sort.

function check_top_k (A, counts, dim)
  twin = randi (2);
  plain = A;
  if (ischar (A))
    plain = double (A);
  endif
  positions = sorted_positions (plain, dim, {"ascend", "descend"}{twin});
  for k = counts
    head = repmat ({":"}, 1, max (dim, ndims (A)));
    head{dim} = 1:min (k, size (A, dim));
    i = positions(head{:});
    check_outputs ({"gpumink", "gpumaxk"}{twin}, {anywhere(A), k, dim},
                   elements_at (plain, i, dim), i);
  endfor
endfunction

## Octave sorts NaN first when descending, and -pi before pi, so this sorts by
## each criterion in turn, the least significant first.
function i = sorted_positions (A, dim, mode)
  missing = isnan (A);
  criteria = {A};
  if (iscomplex (A))
    angle = arg (A);
    angle(angle == -pi) = pi;
    criteria = {angle, abs(A)};
  endif
  i = cumsum (ones (size (A)), dim);
  if (size (A, dim) < 2)    # sort refuses a dimension past the last
    return;
  endif
  for criterion = criteria
    criterion{1}(missing) = 0;
    [~, order] = sort (elements_at (criterion{1}, i, dim), dim, mode);
    i = elements_at (i, order, dim);
  endfor
  [~, order] = sort (elements_at (missing, i, dim), dim);
  i = elements_at (i, order, dim);
endfunction
