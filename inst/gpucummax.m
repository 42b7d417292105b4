## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpucummax (@var{A})
## @deftypefnx {} {@var{v} =} gpucummax (@var{A}, @var{dim})
## @deftypefnx {} {@var{v} =} gpucummax (@var{A}, @var{vecdim})
## @deftypefnx {} {@var{v} =} gpucummax (@var{A}, "all")
## @deftypefnx {} {@var{v} =} gpucummax (@dots{}, @var{direction})
## @deftypefnx {} {@var{v} =} gpucummax (@dots{}, "ComparisonMethod", @var{method})
## @deftypefnx {} {@var{v} =} gpucummax (@dots{}, @var{nanflag})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpucummax (@dots{})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpucummax (@dots{}, "linear")
## Find the largest element so far along @var{dim}, and where it is, as
## @code{cummax} does.  @var{A} may be a @code{gpudata}.
##
## The dimensions in @var{vecdim} merge into the lowest of them, and
## @qcode{"all"} gives a column.  @var{i} counts along that dimension, or with
## @qcode{"linear"} through the whole of @var{A}.
##
## @var{direction} is @qcode{"forward"} (the default) or @qcode{"reverse"},
## which starts from the end.  The indices then still count from the start, and
## a tie goes to the highest.  @var{nanflag} and @var{method} are as for
## @code{gpumax}.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [v, i] = gpucummax ([5 4 6 2 7])
##   @result{} v = 5  5  6  6  7
##   @result{} i = 1  1  3  3  5
## @end group
## @end example
##
## @seealso{gpucummin, gpumovmax, gpumax, cummax}
## @end deftypefn

function [v, i, varargout] = gpucummax (varargin)
  [v, i] = __gpuminmax__ ("gpucummax", nargout, varargin{:});
endfunction

%!demo
%! ## The days that set a record high.
%! [~, i] = gpucummax (randn (1, 365));
%! days = unique (i)

%!assert (nthargout (1:2, @gpucummax, [5 4 6 2 7]), {[5 5 6 6 7], [1 1 3 3 5]})
%!assert (nthargout (2, @gpucummax, [1 1 NaN], "reverse"), [2 2 3])
%!assert (gpucummax ([1 NaN 1], 2, "includenan"), [1 NaN NaN])

%!error <^gpucummax: an array is needed> gpucummax ()
%!error <^gpucummax: DIM must be a valid dimension> gpucummax (1, 0)
