## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpucummin (@var{A})
## @deftypefnx {} {@var{v} =} gpucummin (@var{A}, @var{dim})
## @deftypefnx {} {@var{v} =} gpucummin (@var{A}, @var{vecdim})
## @deftypefnx {} {@var{v} =} gpucummin (@var{A}, "all")
## @deftypefnx {} {@var{v} =} gpucummin (@dots{}, @var{direction})
## @deftypefnx {} {@var{v} =} gpucummin (@dots{}, "ComparisonMethod", @var{method})
## @deftypefnx {} {@var{v} =} gpucummin (@dots{}, @var{nanflag})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpucummin (@dots{})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpucummin (@dots{}, "linear")
## Find the smallest element so far along @var{dim}, and where it is, as
## @code{cummin} does.  @var{A} may be a @code{gpudata}.
##
## The dimensions in @var{vecdim} merge into the lowest of them, and
## @qcode{"all"} gives a column.  @var{i} counts along that dimension, or with
## @qcode{"linear"} through the whole of @var{A}.
##
## @var{direction} is @qcode{"forward"} (the default) or @qcode{"reverse"},
## which starts from the end.  The indices then still count from the start, and
## a tie goes to the highest.  @var{nanflag} and @var{method} are as for
## @code{gpumin}.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [v, i] = gpucummin ([5 4 6 2 7])
##   @result{} v = 5  4  4  2  2
##   @result{} i = 1  2  2  4  4
## @end group
## @end example
##
## @seealso{gpucummax, gpumovmin, gpumin, cummin}
## @end deftypefn

function [v, i, varargout] = gpucummin (varargin)
  [v, i] = __gpuminmax__ ("gpucummin", nargout, varargin{:});
endfunction

%!demo
%! ## The days that set a record low.
%! [~, i] = gpucummin (randn (1, 365));
%! days = unique (i)

%!assert (nthargout (1:2, @gpucummin, [5 4 6 2 7]), {[5 4 4 2 2], [1 2 2 4 4]})
%!assert (nthargout (2, @gpucummin, [1 1 NaN], "reverse"), [2 2 3])
%!assert (gpucummin ([1 NaN 1], 2, "includenan"), [1 NaN NaN])

%!error <^gpucummin: an array is needed> gpucummin ()
%!error <^gpucummin: DIM must be a valid dimension> gpucummin (1, 0)
