## -*- texinfo -*-
## @deftypefn {} {[@var{C}, @var{K}] =} __gpuminmax_product__ (@var{A}, @var{B}, @var{C}, @var{largest})
## Internal: the min-plus or max-plus product by a loop, for 64-bit integers and
## for no sums at all.  @var{C} gives the result's size and class.
## @end deftypefn

function [C, K] = __gpuminmax_product__ (A, B, C, largest)
  C(:) = merge (largest, -Inf, Inf);    # integers saturate
  K = repmat (double (columns (A) > 0), size (C));
  pages = repmat ({":"}, 1, ndims (C) - 2);
  for k = 1:columns (A) * ! isempty (C)
    sums = A(:, k, pages{:}) + B(k, :, pages{:});
    if (largest)
      wins = sums > C;
    else
      wins = sums < C;
    endif
    C(wins) = sums(wins);
    K(wins) = k;
  endfor
endfunction

%!assert (nthargout (1:2, @__gpuminmax_product__, int64 ([5 1]), [1; 2], int64 (0), false),
%!        {int64(3), 2})
