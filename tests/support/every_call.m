## calls = every_call ()
## A call of each function, as a function of a matrix or its gpudata that
## returns a cell of the outputs.

function calls = every_call ()
  calls = {@(X) outputs (2, @gpumin, X, [], 1)
           @(X) outputs (2, @gpumax, X, [], 2, "minus", X(:, 1), ...
                         "Transform", "abs")
           @(X) outputs (2, @gpumax, sqrt (abs (X - ones (size (X))) - 0), ...
                         [], 2)
           @(X) {gather(gpucummax ((X + 1)([1 1 end], :), 2, "keep"))}
           @(X) changed_and_tested (gpudata (X) + 1)
           @(X) sums_and_products (real_gpudata (X))
           @(X) scattered (real_gpudata (X) + 1)
           @(X) traced (real_gpudata (X))
           @(X) outputs (4, @gpubounds, X, "all")
           @(X) outputs (2, @gpumink, X, 3)
           @(X) outputs (2, @gpumaxk, X(:), 300)
           @(X) outputs (2, @gpucummin, X, "reverse")
           @(X) outputs (2, @gpumovmax, X, 45)
           @(X) outputs (2, @gpumovmin, X, 3, "Endpoints", "periodic")
           @(X) outputs (2, @gpucummax, X, "all", "linear", ...
                         "ComparisonMethod", "abs")
           @(X) outputs (2, @gpurangemin, X, [1 2], max (rows (X), 2))
           @(X) outputs (2, @gpuknnsearch, real (X + 0), real (X + 0), "K", 3)
           @(X) by_other_distances (real (double (X + 0)))
           @(X) outputs (2, @gpuminplus, real (X + 0), real (X + 0)')
           @(X) outputs (2, @gpugroupmin, X, mod (1:rows (X), 3), 1)
           @(X) outputs (2, @gpumaxfilt, X, [31 2], "Stride", [2 1])
           @(X) outputs (2, @gpuminfilt, X, (1:41)' != 9)
           @(X) outputs (2, @gpumaxtable, X, 2)}';
endfunction

function results = changed_and_tested (X)
  X(1, :) = 0;
  X(X == 0) = 2;
  results = {gather(X), any(X(2:end)(:) == 1)};
endfunction

function G = real_gpudata (X)
  G = gpudata (full (real (double (X))));
endfunction

## Whole numbers add exactly, so that every backend gives the same products.
function results = sums_and_products (X)
  X = repmat (round (9 * X), 9, 5);
  results = gathered ({max(sum (X(:, 1:3), 2)), sum(X), cumsum(X), nnz(X), ...
                       X * X(1, :)', X(:, 1:3) * X(1:3, :), X' * (X + 1)});
endfunction

function results = by_other_distances (X)
  results = [outputs(2, @gpuknnsearch, X, X, "K", 2, "Distance", "cosine"), ...
             outputs(2, @gpuknnsearch, X, X, "K", 2, "Distance", "hamming")];
endfunction

function results = scattered (X)
  X(:, 1) = X(:, end) - 1;
  X(X > 1) = -X(X > 1);
  results = gathered ({X, find(X < 0), cat(3, X, X + 1)});
endfunction

function results = traced (X)
  was_on = gpuminmax ("gpuArray", true);
  unwind_protect
    ones_row = ones (1, columns (X), "gpuArray");
    results = gathered (outputs (2, @arrayfun, @branching, X, ones_row));
  unwind_protect_cleanup
    gpuminmax ("gpuArray", was_on);
  end_unwind_protect
endfunction

function [root, is_above] = branching (x, y)
  root = 0;
  is_above = x > y;
  if (is_above)
    root = sqrt (x - y);
  elseif (y < 0)
    error ("no element takes this path");
  endif
endfunction

## nthargout would drop an error's identifier.
function values = outputs (count, f, varargin)
  [values{1:count}] = f (varargin{:});
endfunction
