## -*- texinfo -*-
## @deftypefn {} {[@var{i}, @var{d}] =} __gpuminmax_mahalanobis__ (@var{x}, @var{q}, @var{k}, @var{C}, @var{gap})
## Internal: @code{gpuknnsearch} by @qcode{"mahalanobis"}, with the covariance
## @var{C}, or if that is empty the points' own.  @var{x} and @var{q} are cells
## of the parts of the coordinates, and @code{@var{gap} (@var{x}, @var{q})}
## subtracts them.
##
## A kernel searches the points after a transform that makes their covariance
## the identity.  That rounds each point, so the nearest few are ranked again
## from their differences.
## @end deftypefn

function [i, d] = __gpuminmax_mahalanobis__ (x, q, k, C, gap)
  finite = find (gather (all (isfinite (x{1}), 2)));
  origin = cellfun (@(A) {A([finite; 1](1), :)}, x);
  [X, Q] = deal (gap (x, origin), gap (q, origin));
  width = columns (X);
  if (isempty (C))
    centred = gather (X)(finite, :);
    centred -= sum (centred, 1) / numel (finite);
    R = factor_of (centred' * centred / (numel (finite) - 1), width,
                   'the covariance of X is singular; give a "Cov"');
  else
    R = factor_of (C, width, sprintf (['"Cov" must be a symmetric, positive' ...
                                       " definite %d x %d matrix"],
                                      width, width));
  endif
  [W, ~] = inv (R);

  ## This bounds the rounding of a query, and of a point at a distance d of it.
  magnitude = gather (sqrt (sumsq (abs (Q) * abs (W), 2)));
  growth = norm (abs (R) * abs (W), "fro");
  slack = @(d) 16 * (width + 2) * eps * (magnitude + growth * d);
  estimate = @(count) gpuknnsearch (X * W, Q * W, "K", count);
  if (iscomplex (X) || iscomplex (Q) || iscomplex (W))
    ## Only real sums stay lazy at any length.
    as_real = @(parts) cellfun (@(A) {horzcat(real (A), imag (A))}, parts);
    [x, q] = deal (as_real (x), as_real (q));
    weights = [real(W), imag(W); -imag(W), real(W)];
  else
    weights = W;
  endif
  weights = permute (weights, [3 1 4 2]);
  formula = @(x, q) sumsq (sum (gap (x, q) .* weights, 2), 4);
  [i, d] = __gpuminmax_formula__ (formula, x, q, k, estimate, slack);
  d = sqrt (d);
endfunction

## Rounding can let chol succeed on a singular matrix, with a tiny pivot.
function R = factor_of (C, width, complaint)
  fails = ! (isnumeric (C) && isequal (size (C), [width, width]));
  if (! fails)
    C = double (full (gather (C)));
    [R, fails] = chol (C);
  endif
  if (fails || ! all (isfinite (C(:))) || ! ishermitian (C, 1e-6)
      || any (abs (diag (R) .^ 2 ./ diag (C)) < 4 * width * eps))
    error ("gpuminmax:invalid-option", "gpuknnsearch: %s", complaint);
  endif
endfunction

%!assert (nthargout (1:2, @__gpuminmax_mahalanobis__, {[0; 8]}, {6}, 2, 4,
%!                   @(x, q) x{1} - q{1}), {[2 1], [1 3]})
