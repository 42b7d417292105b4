## -*- texinfo -*-
## @deftypefn {} {[@var{i}, @var{d}] =} __gpuminmax_cosine__ (@var{X}, @var{Q}, @var{k}, @var{name}, @var{type})
## Internal: @code{gpuknnsearch} by @qcode{"cosine"}, @qcode{"correlation"} or
## @qcode{"spearman"}.  Each is half the squared distance between rows of length
## 1, which a kernel searches in the class @var{type}.  Counts and ranks often
## tie, so whole numbers are ranked again by a formula that keeps every tie.
## @end deftypefn

function [i, d] = __gpuminmax_cosine__ (X, Q, k, name, type)
  if (strcmp (name, "spearman"))
    [X, Q] = deal (centred_ranks (X), centred_ranks (Q));
  endif
  is_centred = strcmp (name, "correlation");
  is_complex = iscomplex (X) || iscomplex (Q);
  [X, Q] = deal (feval (type, gpudata (full (X))),
                 feval (type, gpudata (full (Q))));
  unit = @(A) unit_rows (A, is_centred, is_complex);
  search = @(count) gpuknnsearch (unit (X), unit (Q), "K", count,
                                  "Distance", "sqeuclidean");
  ## One row usually settles this, with no pass over the arrays.
  if (is_complex || ! (is_whole (Q(1, :)) && is_whole (Q) && is_whole (X)))
    [i, d] = search (k);
    d /= 2;
    return;
  endif
  [i, key] = __gpuminmax_formula__ (@key_of, with_norm (X, is_centred),
                                    with_norm (Q, is_centred), k, search,
                                    @(d) 16 * (columns (X) + 8) * eps (type));
  d = 1 + sign (key) .* sqrt (min (abs (key), 1));
endfunction

## Dividing by the largest coordinate first keeps the squares in range, and
## makes rows that are multiples of each other equal.  Subtracting the first
## does the same for rows that differ by a constant.
function U = unit_rows (U, is_centred, is_complex)
  if (is_centred)
    U -= U(:, 1);
    U -= sum (U, 2) / columns (U);
  endif
  if (is_complex)
    U = horzcat (real (U), imag (U));
  endif
  U ./= max (abs (U), [], 2);
  U ./= sqrt (sumsq (U, 2));
endfunction

function answer = is_whole (A)
  answer = ! any ((abs (A) > min (floor (abs (A)), 2^24))(:));
endfunction

## A multiple of the centred row is still whole.
function parts = with_norm (A, is_centred)
  A = double (A);
  if (is_centred)
    A = gpudata (columns (A) * A - sum (A, 2));
  endif
  parts = {A, sumsq(A, 2)};
endfunction

## The cosine's square, with the opposite of its sign.  It is one quotient of
## whole numbers, so equal cosines give equal bits.
function key = key_of (x, q)
  product = sum (x{1} .* q{1}, 2);
  key = 0 - product .* abs (product) ./ (x{2} .* q{2});
endfunction

## Twice each coordinate's rank within its row, less their mean.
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
endfunction

%!assert (nthargout (1:2, @__gpuminmax_cosine__, [0 1; 3 0], [1 0], 2, "cosine",
%!                   "double"), {[2 1], [0 1]})
