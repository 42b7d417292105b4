## -*- texinfo -*-
## @deftypefn {} {[@var{v}, @var{i}] =} __gpuminmax_sparse__ (@var{name}, @var{S}, @var{k}, @var{dim}, @var{method})
## Internal: @var{name}, @qcode{"gpumink"} or @qcode{"gpumaxk"}, of a sparse
## matrix that has at least @var{k} elements along @var{dim}, without expanding
## it.
## @end deftypefn

function [v, i] = __gpuminmax_sparse__ (name, S, k, dim, method)
  [at{1:2}, stored] = find (S);
  [row, slice] = deal (at{dim}(:), at{3 - dim}(:));
  slices = size (S, 3 - dim);

  ## Only a slice's first k zeros can win.  If it has s stored elements, those
  ## zeros lie in its first k + s rows, so these rows become candidates too.
  counts = builtin ("min", k + accumarray (slice, 1, [slices, 1]),
                    size (S, dim));
  early_slice = repelem (1:slices, counts')(:);
  early_row = (1:numel (early_slice))' ...
              - (cumsum (counts) - counts)(early_slice);
  numbers = [(1:numel (row))'; zeros(size (early_row))];
  [row, slice, numbers] = find (sparse ([row; early_row], [slice; early_slice],
                                        numbers + 1 / 4));
  values = [cast(0, class (S)); stored(:)](floor (numbers(:)) + 1);

  ## Sort by value and then by slice.  Both sorts are stable, so ties keep the
  ## order of their rows.
  [~, order] = feval (name, values, Inf, 1, "ComparisonMethod", method);
  [~, by_slice] = sort (slice(order));
  counts = accumarray (slice(:), 1, [slices, 1]);
  best = order(by_slice((1:k)' + (cumsum (counts) - counts)'));
  [v, i] = deal (reshape (values(best), k, slices),
                 reshape (row(best), k, slices));
  if (dim == 2)
    [v, i] = deal (v.', i.');
  endif
endfunction

%!assert (nthargout (1:2, @__gpuminmax_sparse__, "gpumink", sparse ([3 0 -1 0]),
%!                   2, 2, "real"), {[-1 0], [3 2]})
