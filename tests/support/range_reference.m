## [v, i] = range_reference (name, A, first, last, dim, nanflag)
## The winner of each of the ranges first(q):last(q) along DIM, by a plain loop
## over the builtin NAME, "min" or "max".  A range may run backwards.

function [v, i] = range_reference (name, A, first, last, dim, nanflag)
  if (ischar (A))
    A = double (A);
  endif
  extents = size (A, 1:max (dim, ndims (A)));
  shape = [prod(extents(1:dim-1)), extents(dim), prod(extents(dim+1:end))];
  extents(dim) = numel (first);

  ## The parts of complex numbers travel apart, or Octave would make real
  ## whatever it can.
  re = reshape (real (A), shape);
  im = reshape (imag (A), shape);
  missing = isnan (re) | isnan (im);
  if (any (missing(:)))
    re(missing) = im(missing) = NaN;    # the builtin mishandles Inf + NaN*i
  endif

  i = zeros (shape(1), numel (first), shape(3));
  for q = 1:numel (first) * ! isempty (A)
    step = 1 - 2 * (first(q) > last(q));
    positions = first(q):step:last(q);
    X = re(:, positions, :);
    if (iscomplex (A))
      X = with_angle_pi (X, im(:, positions, :));
    endif
    [~, k] = feval (name, X, [], 2);
    if (strcmp (nanflag, "includenan"))
      [found, place] = max (missing(:, positions, :), [], 2);
      k(found) = place(found);
    endif
    i(:, q, :) = first(q) + step * (k - 1);
  endfor
  v = elements_at (A, reshape (i, extents), dim);
  i = reshape (i, extents);
endfunction
