## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpurangemax (@var{A}, @var{first}, @var{last})
## @deftypefnx {} {@var{v} =} gpurangemax (@var{A}, @var{first}, @var{last}, @var{dim})
## @deftypefnx {} {@var{v} =} gpurangemax (@dots{}, @var{nanflag})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpurangemax (@dots{})
## Find the largest element of each range @code{@var{first}(q):@var{last}(q)}
## along @var{dim}, and its position in @var{A}.  @var{A} may be a
## @code{gpudata}.
##
## The results have one entry along @var{dim} for each range, whatever the shape
## of the bounds, and a scalar bound serves every range.  A tie goes to the
## lowest position, and NaN is skipped unless @var{nanflag} is
## @qcode{"includenan"}.
##
## If the ranges cover little of @var{A}, only that is read.  A long range costs
## little more than a short one among others, so ask for all the ranges at once.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [v, i] = gpurangemax ([5 4 6 2 7], [1 3], [3 5])
##   @result{} v = 6  7
##   @result{} i = 3  5
## @end group
## @end example
##
## @seealso{gpurangemin, gpumaxtable, gpumovmax}
## @end deftypefn

function [v, i, varargout] = gpurangemax (varargin)
  [v, i] = __gpuminmax__ ("gpurangemax", nargout, varargin{:});
endfunction

%!demo
%! ## The warmest day of each month.
%! last = cumsum (eomday (2026, 1:12));
%! [degrees, day] = gpurangemax (randn (1, 365), [1, last(1:11) + 1], last)

%!assert (nthargout (1:2, @gpurangemax, [5 4 6 2 7], [1 3], [3 5]),
%!        {[6 7], [3 5]})
%!assert (gpurangemax ([5; 4; 6], 1, 1:3), [5; 5; 6])

%!error <^gpurangemax: an array, FIRST and LAST are needed> gpurangemax (1, 1)
%!error <^gpurangemax: range 2, 3:2, is reversed> gpurangemax (1:3, [1 3], 2)
