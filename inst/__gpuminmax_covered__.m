## -*- texinfo -*-
## @deftypefn {} {[@var{B}, @var{first}, @var{last}, @var{at}] =} __gpuminmax_covered__ (@var{A}, @var{first}, @var{last}, @var{dim})
## Internal: @var{B} is the part of @var{A} that the ranges cover along
## @var{dim}.  Also returns the ranges' bounds within @var{B}, and the positions
## @var{at} that @var{B} was taken from.
## @end deftypefn

function [B, first, last, at] = __gpuminmax_covered__ (A, first, last, dim)
  [~, first, last] = common_size (full (double (first(:))),
                                  full (double (last(:))));
  [starts, order] = sort (first);
  reached = builtin ("cummax", last(order));
  opens = [true; starts(2:end) > reached(1:end-1) + 1];
  [starts, ends] = deal (starts(opens), reached([opens(2:end); true]));
  skipped = cumsum (starts - [0; ends(1:end-1)] - 1);
  shift = skipped(lookup (starts, first));
  [first, last] = deal (first - shift, last - shift);
  at = (1:ends(end) - skipped(end))' ...
       + repelem (skipped', ends' - starts' + 1)(:);

  subscripts = repmat ({":"}, 1, ndims (A));
  subscripts{dim} = merge (isscalar (starts), starts(1):ends(1), at);
  if (isvector (A))    # two subscripts would expand a range
    subscripts = subscripts(dim);
  endif
  B = A(subscripts{:});
  if (iscomplex (A))
    B = complex (full (B));
  endif
endfunction

%!assert (nthargout (1:4, @__gpuminmax_covered__, 11:20, [8 2 3], [9 3 4], 2),
%!        {[12 13 14 18 19], [4; 1; 2], [5; 2; 3], [2; 3; 4; 8; 9]})
