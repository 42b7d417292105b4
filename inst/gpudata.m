## -*- texinfo -*-
## @deftypefn {} {@var{G} =} gpudata (@var{A})
## Wrap the array @var{A}, so that searches of it, and of what is computed from
## it, run on the GPU@.  Without a card they run on the threaded CPU engine.
##
## @var{G} is still an Octave array.  It has the class of @var{A}, every
## function takes it, and @code{save} writes its values.  Only
## @code{isa (@var{G}, "gpudata")} tells the two apart, and @code{gather}
## unwraps it.
##
## Arithmetic, comparisons, indexing, short sums and the common element-wise
## functions of a large @code{gpudata} give another at once, without computing
## it.  A search of such an expression computes each element as it goes, so the
## array is never stored.  Longer sums, matrix products, assignment, @code{cat}
## and @code{find} also run on the card.
##
## @code{min}, @code{max}, @code{bounds}, @code{cummin} and @code{cummax} of a
## @code{gpudata} are the package's searches, and take their options.  Every
## search of a @code{gpudata} returns @code{gpudata}, unless a result is a
## scalar.  Any other operation is Octave's own, on a copy on the host, and
## @code{gpuminmax ("profile")} shows where that happens.
##
## A sparse, diagonal or permutation matrix is returned as it is.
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
## @seealso{gather, gpumin, gpumax, gpubounds, gpuminmax}
## @end deftypefn

function [G, varargout] = gpudata (varargin)
  G = __gpuminmax__ ("gpudata", nargout, varargin{:});
endfunction

%!demo
%! ## A gpudata acts as its array does.
%! G = gpudata (magic (6))
%! [v, i] = max (G, [], 2);
%! [lo, hi] = bounds (G(:, 2:3), "all")

%!demo
%! ## The nearest of 10^4 levels to each of 10^4 readings.  No matrix is stored.
%! readings = gpudata (rand (1e4, 1));
%! [gap, level] = min (abs (readings - linspace (0, 1, 1e4)), [], 2);
%! worst = max (gap)

%!assert (gpudata (magic (3)), magic (3))
%!assert (isa (gpudata (magic (3)), {"gpudata", "double"}), [true true])
%!assert (nthargout (1:2, @min, gpudata ([4 2 2])), {2, 2})
%!assert (gpudata ([1 2]) + [10; 20], [11 12; 21 22])
%!assert (sum (gpudata ([1 2])), 3)

%!error <^gpudata: one array is needed> gpudata ()
%!error <^gpudata: wrong type argument 'cell'> gpudata ({1})
