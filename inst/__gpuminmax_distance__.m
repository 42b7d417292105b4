## -*- texinfo -*-
## @deftypefn {} {[@var{i}, @var{d}] =} __gpuminmax_distance__ (@var{X}, @var{Q}, @var{k}, @var{name}, @var{parameter}, @var{type}, @var{keep})
## Internal: @code{gpuknnsearch} for the distances and the classes that have no
## kernel of their own.  @var{type} is the class to compute in.  The results are
## ordinary arrays unless @var{keep}.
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
      faults = {"no-device", "device-failure", "out-of-memory"};
      if (attempt == 2
          || ! any (strcmp (failure.identifier, strcat ("gpuminmax:", faults))))
        rethrow (failure);
      endif
    end_try_catch
  endfor
endfunction

function [i, d] = nearest (X, Q, k, name, parameter, type)
  if (is_function_handle (name))
    [i, d] = __gpuminmax_formula__ (@(x, q) by_function (name, x{1}, q{1}),
                                    {full(gather (X))}, {full(gather (Q))}, k);
  elseif (any (strcmp (name, {"cosine", "correlation", "spearman"})))
    [i, d] = __gpuminmax_cosine__ (X, Q, k, name, type);
  else
    type = merge (strcmp (name, "mahalanobis"), "double", type);
    [x, q] = as_parts (X, Q, type);
    [i, d] = by_differences (x, q, k, name, parameter,
                             iscomplex (X) || iscomplex (Q));
  endif
endfunction

function D = by_function (distance, X, Q)
  D = zeros (rows (X), size (Q, 3));
  for query = 1:columns (D)
    d = distance (Q(:, :, query), X);
    if (! (isreal (d) && numel (d) == rows (X)))
      error ("gpuminmax:invalid-option",
             ['gpuknnsearch: the "Distance" function must return %d real ' ...
              "numbers, one for each row of X"], rows (X));
    endif
    D(:, query) = double (gather (d(:)));
  endfor
endfunction

function [i, d] = by_differences (x, q, k, name, parameter, is_complex)
  is_split = numel (x) > 1 && ! is_complex;
  is_euclidean = any (strcmp (name, {"euclidean", "sqeuclidean"}));
  if ((is_euclidean && ! is_split)
      || (isscalar (x) && any (strcmp (name, {"cityblock", "chebychev"}))))
    [i, d] = gpuknnsearch (side_by_side (x), side_by_side (q), "K", k,
                           "Distance", name);
    return;
  elseif (strcmp (name, "mahalanobis"))
    if (is_complex)
      [x, q] = deal ({complex(x{:})}, {complex(q{:})});
    endif
    [i, d] = __gpuminmax_mahalanobis__ (x, q, k, parameter, @difference);
    return;
  endif

  gap = merge (is_complex, @modulus, @difference);
  finish = merge (strcmp (name, "euclidean"), @sqrt, @(d) d);
  switch (name)
    case {"euclidean", "sqeuclidean"}
      formula = @(x, q) sumsq (gap (x, q), 2);
    case "seuclidean"
      scale = scale_of (x, parameter, is_complex);
      [formula, finish] = deal (@(x, q) sumsq (gap (x, q) ./ scale, 2), @sqrt);
    case "cityblock"
      formula = @(x, q) sum (abs (gap (x, q)), 2);
    case "chebychev"
      formula = @(x, q) gpumax (abs (gap (x, q)), [], 2, "includenan");
    case "minkowski"
      formula = @(x, q) sum (abs (gap (x, q)) .^ parameter, 2);
      finish = @(d) d .^ (1 / parameter);
    case "hamming"
      formula = @(x, q) sum (differs (x, q), 2);
      finish = @(d) d / columns (x{1});
    case "jaccard"
      formula = @(x, q) sum (differs (x, q), 2) ...
                        ./ sum (differs (x, {0, 0}) | differs (q, {0, 0}), 2);
  endswitch
  [i, d] = __gpuminmax_formula__ (formula, x, q, k);
  d = finish (d);
endfunction

## Each array becomes a cell of real gpudata: itself, or its real and imaginary
## parts, or, if a double cannot hold its integers, their high and low 32 bits.
function [x, q] = as_parts (X, Q, type)
  exceeds_double = @(A) (any (strcmp (class (A), {"int64", "uint64"}))
                         && max (abs (A(:))) > flintmax ());
  is_complex = iscomplex (X) || iscomplex (Q);
  lazy = @(A) feval (type, gpudata (full (A)));
  if (exceeds_double (X) || exceeds_double (Q))
    if (is_complex)
      error ("gpuminmax:wrong-type", ["gpuknnsearch: complex points cannot " ...
                                      "be compared with integers past 2^53"]);
    endif
    parts = @high_and_low;
  elseif (is_complex)
    parts = @(A) cellfun (@(part) {part(lazy (A))}, {@real, @imag});
  else
    parts = @(A) {lazy(A)};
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

## High and low parts subtract exactly, so the result is rounded only once.
function gap = difference (x, q)
  gap = x{1} - q{1};
  if (numel (x) > 1)
    gap += x{2} - q{2};
  endif
endfunction

function gap = modulus (x, q)
  gap = hypot (x{1} - q{1}, x{2} - q{2});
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

## A constant column has no scale, and is left as it is.
function scale = scale_of (x, scale, is_complex)
  if (isempty (scale))
    if (is_complex)
      X = complex (x{:});
    elseif (isscalar (x))
      X = x{1};
    else
      X = difference (x, {x{1}(1, :), x{2}(1, :)});
    endif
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

%!assert (nthargout (1:2, @__gpuminmax_distance__, [1 2; 3 4], [3 5], 2,
%!                   "hamming", [], "double", false), {[2 1], [0.5 1]})
