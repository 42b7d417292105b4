## -*- texinfo -*-
## @deftypefn {} {[@var{i}, @var{d}] =} __gpuminmax_distance__ (@var{X}, @var{Q}, @var{k}, @var{name}, @var{parameter}, @var{type}, @var{keep})
## Internal: @code{gpuknnsearch} for the distances and the classes that have no
## kernel.  Either the points are transformed so that a kernel applies, or the
## distance is a lazy expression that is searched.  @var{type} is the class to
## compute in.  The results are ordinary arrays unless @var{keep}.
## @end deftypefn

function [i, d] = __gpuminmax_distance__ (X, Q, k, name, parameter, type, keep)
  ## What was on a card that fails is lost, so the search starts again.  The
  ## second attempt falls back to the CPU if it must.
  for attempt = 1:2
    try
      [i, d] = nearest (X, Q, k, name, parameter, type);
      if (! keep)
        [i, d] = deal (gather (i), gather (d));
      endif
      return;
    catch failure
      if (attempt == 2
          || isempty (regexp (failure.identifier, '^gpuminmax:.*device')))
        rethrow (failure);
      endif
    end_try_catch
  endfor
endfunction

function [i, d] = nearest (X, Q, k, name, parameter, type)
  if (is_function_handle (name))
    [X, Q] = deal (gather (X), gather (Q));
    [i, d] = search (@(some) by_function (name, X, Q(some, :)),
                     rows (X), rows (Q), k);
    return;
  endif
  switch (name)
    case {"cosine", "correlation"}
      is_complex = iscomplex (X) || iscomplex (Q);
      unit = @(A) unit_rows (lazy (A, type), name, is_complex);
      [i, d] = gpuknnsearch (unit (X), unit (Q), "K", k,
                             "Distance", "sqeuclidean");
      d /= 2;
    case "spearman"
      [x, q] = deal (centred_ranks (X), centred_ranks (Q)');
      [x_norm, q_norm] = deal (sqrt (sumsq (x, 2)), sqrt (sumsq (q, 1)));
      [i, d] = search (@(some) 1 - x * q(:, some) ./ (x_norm .* q_norm(some)),
                       rows (X), rows (Q), k);
      d = merge (d < 0, 0, d);
    otherwise
      [i, d] = by_differences (X, Q, k, name, parameter, type);
  endswitch
endfunction

function G = lazy (A, type)
  G = feval (type, gpudata (full (A)));
endfunction

function D = by_function (distance, X, Q)
  D = zeros (rows (X), rows (Q));
  for query = 1:rows (Q)
    d = distance (Q(query, :), X);
    if (! (isreal (d) && numel (d) == rows (X)))
      error ("gpuminmax:invalid-option",
             ['gpuknnsearch: the "Distance" function must return %d real ' ...
              "numbers, one for each row of X"], rows (X));
    endif
    D(:, query) = double (gather (d(:)));
  endfor
endfunction

## Dividing by the largest coordinate first keeps the squares in range, and
## makes rows that are multiples of each other equal.  Subtracting the first
## does the same for rows that differ by a constant.
function U = unit_rows (U, name, is_complex)
  if (strcmp (name, "correlation"))
    U -= U(:, 1);
    U -= sum (U, 2) / columns (U);
  endif
  if (is_complex)
    U = horzcat (real (U), imag (U));
  endif
  U ./= max (abs (U), [], 2);
  U ./= sqrt (sumsq (U, 2));
endfunction

## Twice each coordinate's rank within its row, less their mean.  These are
## whole numbers, so their products add exactly and equal distances tie.
function R = centred_ranks (A)
  if (iscomplex (A))
    error ("gpuminmax:wrong-type",
           'gpuknnsearch: "spearman" needs real points, not complex ones');
  endif
  [sorted, order] = sort (full (gather (A)), 2);
  [count, width] = size (A);
  steps = sorted(:, 2:end) != sorted(:, 1:end-1);
  before = cummax ([zeros(count, 1), steps .* (1:width-1)], 2);
  after = cummax ([zeros(count, 1), fliplr(steps) .* (1:width-1)], 2);
  R = zeros (count, width);
  R((1:count)' + count * (order - 1)) = before - fliplr (after);
  R(isnan (sorted(:, end)), :) = NaN;
  R = gpudata (R);
endfunction

## DISTANCES gives, for some queries, a slice along dimension 1 for each.  Most
## are never stored, but in case they are, the queries are taken in blocks.
function [i, d] = search (distances, points, queries, k)
  step = ceil (gpuminmax ("memory") / 32 / points);
  i = d = cell (1, ceil (queries / step));
  for block = 1:numel (i)
    D = distances ((block - 1) * step + 1:min (block * step, queries));
    if (k == 1)
      [value, index] = gpumin (D, [], 1);
    else
      [value, index] = gpumink (D, k, 1);
    endif
    [i{block}, d{block}] = deal (index(:, :), value(:, :));
  endfor
  [i, d] = deal (horzcat (i{:})', horzcat (d{:})');
endfunction

function [i, d] = by_differences (X, Q, k, name, parameter, type)
  [x, q] = as_parts (X, Q, type);
  is_complex = iscomplex (X) || iscomplex (Q);
  is_split = numel (x) > 1 && ! is_complex;
  is_euclidean = any (strcmp (name, {"euclidean", "sqeuclidean"}));
  if ((is_euclidean && ! is_split)
      || (isscalar (x) && any (strcmp (name, {"cityblock", "chebychev"}))))
    [i, d] = gpuknnsearch (side_by_side (x), side_by_side (q), "K", k,
                           "Distance", name);
    return;
  elseif (strcmp (name, "mahalanobis"))
    [x, q] = whitened (x, q, parameter, is_split);
    [i, d] = gpuknnsearch (x, q, "K", k);
    return;
  endif

  if (isscalar (x))
    gap = @(q) x{1} - q{1};
  elseif (is_split)
    gap = @(q) difference (x, q);
  else
    gap = @(q) hypot (x{1} - q{1}, x{2} - q{2});
  endif
  finish = merge (strcmp (name, "euclidean"), @sqrt, @(d) d);
  switch (name)
    case {"euclidean", "sqeuclidean"}
      formula = @(q) sumsq (gap (q), 2);
    case "seuclidean"
      scale = scale_of (x, parameter, is_split);
      [formula, finish] = deal (@(q) sumsq (gap (q) ./ scale, 2), @sqrt);
    case "cityblock"
      formula = @(q) sum (abs (gap (q)), 2);
    case "chebychev"
      formula = @(q) gpumax (abs (gap (q)), [], 2, "includenan");
    case "minkowski"
      formula = @(q) sum (abs (gap (q)) .^ parameter, 2);
      finish = @(d) d .^ (1 / parameter);
    case "hamming"
      formula = @(q) sum (differs (x, q), 2);
      finish = @(d) d / columns (X);
    case "jaccard"
      formula = @(q) sum (differs (x, q), 2) ...
                     ./ sum (differs (x, {0, 0}) | differs (q, {0, 0}), 2);
  endswitch
  pages = @(some) cellfun (@(part) {permute(part(some, :), [3 2 1])}, q);
  [i, d] = search (@(some) formula (pages (some)), rows (X), rows (Q), k);
  d = finish (d);
endfunction

## Each array becomes a cell of real gpudata: itself, or its real and imaginary
## parts, or, if a double cannot hold its integers, their high and low 32 bits.
function [x, q] = as_parts (X, Q, type)
  exceeds_double = @(A) (any (strcmp (class (A), {"int64", "uint64"}))
                         && max (abs (A(:))) > flintmax ());
  is_complex = iscomplex (X) || iscomplex (Q);
  if (exceeds_double (X) || exceeds_double (Q))
    if (is_complex)
      error ("gpuminmax:wrong-type", ["gpuknnsearch: complex points cannot " ...
                                      "be compared with integers past 2^53"]);
    endif
    parts = @high_and_low;
  elseif (is_complex)
    parts = @(A) cellfun (@(part) {part(lazy (A, type))}, {@real, @imag});
  else
    parts = @(A) {lazy(A, type)};
  endif
  [x, q] = deal (parts (X), parts (Q));
endfunction

function parts = high_and_low (A)
  A = full (gather (A));
  if (! any (strcmp (class (A), {"int64", "uint64"})))
    A = double (A);
  endif
  low = rem (A, 2^32);
  low(! isfinite (A)) = 0;
  parts = {gpudata(double (A - low)), gpudata(double (low))};
endfunction

## The parts subtract exactly, so the result is rounded only once.
function gap = difference (x, q)
  gap = (x{1} - q{1}) + (x{2} - q{2});
endfunction

function mask = differs (x, q)
  mask = x{1} != q{1};
  if (numel (x) > 1)
    mask |= x{2} != q{2};
  endif
endfunction

function A = side_by_side (parts)
  if (isscalar (parts))
    A = parts{1};
  else
    A = horzcat (parts{:});
  endif
endfunction

## The points as one array.  Split integers are measured from the first point,
## so that a double holds them.
function A = joined (parts, x, is_split)
  if (is_split)
    A = difference (parts, {x{1}(1, :), x{2}(1, :)});
  elseif (numel (parts) > 1)
    A = complex (parts{:});
  else
    A = parts{1};
  endif
endfunction

## A constant column has no scale, and is left as it is.
function scale = scale_of (x, scale, is_split)
  if (isempty (scale))
    X = joined (x, x, is_split);
    scale = gather (std (X, 0, 1));
    for column = find (isnan (scale) & any (! isnan (X), 1))
      scale(column) = std (X(! isnan (X(:, column)), column));
    endfor
  elseif (! (isnumeric (scale) && isreal (scale) && isvector (scale)
             && numel (scale) == columns (x{1}) && all (scale >= 0)))
    error ("gpuminmax:invalid-option",
           'gpuknnsearch: "Scale" must be a vector of %d numbers from 0 up',
           columns (x{1}));
  endif
  scale = cast (full (gather (scale(:)')), class (x{1}));
  scale(scale == 0) = 1;
endfunction

## Transforms the points so that their covariance becomes the identity.  Each
## row is summed in the same order, which a matrix product does not promise, so
## that equal points stay equal.
function [X, Q] = whitened (x, q, C, is_split)
  [X, Q] = deal (joined (x, x, is_split), joined (q, x, is_split));
  complete = double (gather (X));
  complete = complete(all (isfinite (complete), 2), :);
  centre = sum (complete, 1) / max (rows (complete), 1);
  if (isempty (C))
    complete -= centre;
    W = whitening (complete' * complete / (rows (complete) - 1), columns (X),
                   'the covariance of X is singular; give a "Cov"');
  else
    W = whitening (C, columns (X),
                   sprintf (['"Cov" must be a symmetric, positive definite ' ...
                             "%d x %d matrix"], columns (X), columns (X)));
  endif
  as_real = @(A) A;
  if (iscomplex (X) || iscomplex (Q) || iscomplex (W))
    W = [real(W), imag(W); -imag(W), real(W)];
    as_real = @(A) horzcat (real (A), imag (A));
  endif
  W = permute (cast (W, class (X)), [3 1 2]);
  centre = cast (centre, class (X));
  transform = @(A) sum (gpudata (as_real (A - centre)) .* W, 2)(:, :);
  [X, Q] = deal (transform (X), transform (Q));
endfunction

## Rounding can let chol succeed on a singular matrix, with a tiny pivot.
function W = whitening (C, width, complaint)
  fails = ! (isnumeric (C) && isequal (size (C), [width, width]));
  if (! fails)
    C = double (full (gather (C)));
    [R, fails] = chol (C);
  endif
  if (fails || ! all (isfinite (C(:))) || ! ishermitian (C, 1e-6)
      || any (abs (diag (R) .^ 2 ./ diag (C)) < 4 * width * eps))
    error ("gpuminmax:invalid-option", "gpuknnsearch: %s", complaint);
  endif
  [W, ~] = inv (R);
endfunction

%!assert (nthargout (1:2, @__gpuminmax_distance__, [1 2; 3 4], [3 5], 2,
%!                   "hamming", [], "double", false), {[2 1], [0.5 1]})
