## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpurangemin (@var{A}, @var{first}, @var{last})
## @deftypefnx {} {@var{v} =} gpurangemin (@var{A}, @var{first}, @var{last}, @var{dim})
## @deftypefnx {} {@var{v} =} gpurangemin (@dots{}, @var{nanflag})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpurangemin (@dots{})
## Find the smallest element of each range @code{@var{first}(q):@var{last}(q)}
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
## [v, i] = gpurangemin ([5 4 6 2 7], [1 3], [3 5])
##   @result{} v = 4  2
##   @result{} i = 2  4
## @end group
## @end example
##
## @seealso{gpurangemax, gpumintable, gpumovmin}
## @end deftypefn

function [v, i, varargout] = gpurangemin (varargin)
  [v, i] = __gpuminmax__ ("gpurangemin", nargout, varargin{:});
endfunction

%!demo
%! ## The coldest day of each month.
%! last = cumsum (eomday (2026, 1:12));
%! [degrees, day] = gpurangemin (randn (1, 365), [1, last(1:11) + 1], last)

%!assert (nthargout (1:2, @gpurangemin, [5 4 6 2 7], [1 3], [3 5]),
%!        {[4 2], [2 4]})
%!assert (gpurangemin ([5; 4; 6], 1, 1:3), [5; 4; 4])

%!error <^gpurangemin: an array, FIRST and LAST are needed> gpurangemin (1, 1)
%!error <^gpurangemin: range 2, 3:2, is reversed> gpurangemin (1:3, [1 3], 2)
