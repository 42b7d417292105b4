## -*- texinfo -*-
## @deftypefn {} {[@var{C}, @var{K}] =} __gpuminmax_product__ (@var{A}, @var{B}, @var{C}, @var{largest})
## Internal: the min-plus or max-plus product by a loop, for 64-bit integers and
## for empty operands.  The input @var{C} gives the result's size and class.
## @end deftypefn

function [C, K] = __gpuminmax_product__ (A, B, C, largest)
  C(:) = merge (largest, -Inf, Inf);    # integers saturate
  K = repmat (double (columns (A) > 0), size (C));
  [pick, beats] = merge (largest, {@max, @gt}, {@min, @lt}){:};
  pages = repmat ({":"}, 1, ndims (C) - 2);
  B = permute (B, [ndims(C) + 1, 1:ndims(C)]);
  A = permute (A, [1, 2, ndims(C) + 1, 3:ndims(C)]);
  step = ceil (2^18 / max (numel (C), 1));
  for first = 1:step:columns (A) * ! isempty (C)
    some = first:min (first + step - 1, columns (A));
    [best, k] = pick (A(:, some, :, pages{:}) + B(:, some, :, pages{:}), [], 2);
    wins = beats (best(:), C(:));
    C(wins) = best(wins);
    K(wins) = first - 1 + k(wins);
  endfor
endfunction

%!assert (nthargout (1:2, @__gpuminmax_product__, int64 ([5 1]), [1; 2],
%!                   int64 (0), false), {int64(3), 2})
