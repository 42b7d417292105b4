## -*- texinfo -*-
## @deftypefn  {} {@var{G} =} gpudata (@var{A})
## @deftypefnx {} {@var{A} =} gather (@var{G})
## Keep a copy of @var{A} on the GPU, so that many searches pay for one upload.
## @code{gather} brings it back.
##
## Arithmetic, comparisons, indexing and the common element-wise functions of a
## @code{gpudata} give another at once, without computing it.  A search of such
## an expression computes each element as it goes, so the array is never formed.
## @code{gpudata (@var{G})} computes an expression and stores it.
##
## The package's functions take a @code{gpudata} and return ordinary arrays, or
## with the option @qcode{"keep"} more @code{gpudata}.  @code{min}, @code{max},
## @code{bounds}, @code{cummin} and @code{cummax} call them.
##
## Real input never turns complex: where it would, the call that needs the
## values raises an error.  @code{underlyingType} gives the class of the values.
## Anything that is not offered, @code{save} too, needs @code{gather} first.
##
## Without a card, or under the @qcode{"cpu"} backend, it keeps @var{A} on the
## host, so scripts run unchanged.
##
## @example
## @group
## c = gpudata ([3; 5]) - [1 2 4];
## [v, i] = min (abs (c), [], 2)
##   @result{} v =
##        1
##        1
##   @result{} i =
##        2
##        3
## @end group
## @end example
##
## @seealso{gpumin, gpumax, gpubounds, gpuminmax}
## @end deftypefn

function G = gpudata (varargin)
  if (nargin > 1 && strcmp (varargin{1}, "__parts__"))
    ## The gateway is making one: see src/mex/support/lazy.h.  With one element
    ## rather than two, Octave would skip `or` in `if (G | H)`.
    G = class (struct ("parts", {varargin(2:end), []}), "gpudata");
  else
    G = __gpuminmax__ ("gpudata", 1, varargin{:});
  endif
endfunction

%!demo
%! ## One upload serves every call.
%! G = gpudata (magic (6))
%! [v, i] = max (G, [], 2);
%! [lo, hi] = bounds (G(:, 2:3), "all")

%!demo
%! ## The nearest of 10^4 levels to each of 10^4 readings.  No matrix is formed.
%! readings = gpudata (rand (1e4, 1));
%! [gap, level] = min (abs (readings - linspace (0, 1, 1e4)), [], 2);
%! worst = max (gap)

%!assert (gather (gpudata (magic (3))), magic (3))
%!assert (nthargout (1:2, @min, gpudata ([4 2 2])), {2, 2})
%!assert (gather (gpudata ([1 2]) + [10; 20]), [11 12; 21 22])
%!error <call gather first> sum (gpudata (1))
