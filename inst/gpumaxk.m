## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpumaxk (@var{A}, @var{k})
## @deftypefnx {} {@var{v} =} gpumaxk (@var{A}, @var{k}, @var{dim})
## @deftypefnx {} {@var{v} =} gpumaxk (@dots{}, "ComparisonMethod", @var{method})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpumaxk (@dots{})
## Find the @var{k} largest elements along @var{dim}, and their positions.
## @var{A} may be a @code{gpudata}.
##
## They are sorted from the largest, equal values by position, with NaN last.  A
## @var{k} above the length means all of them.  @var{method} is as for
## @code{gpumax}.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [v, i] = gpumaxk ([5 4 NaN 4 2], 3)
##   @result{} v = 5  4  4
##   @result{} i = 1  2  4
## @end group
## @end example
##
## @seealso{gpumink, gpumax, sort}
## @end deftypefn

function [v, i, varargout] = gpumaxk (varargin)
  [v, i] = __gpuminmax__ ("gpumaxk", nargout, varargin{:});
endfunction

%!demo
%! ## The three strongest bins of a spectrum.
%! [power, bin] = gpumaxk (abs (fft (sin (1:1024)))(1:512), 3)

%!assert (nthargout (1:2, @gpumaxk, [5 4 NaN 4 2], 3), {[5 4 4], [1 2 4]})
%!assert (nthargout (1:2, @gpumaxk, [3 NaN 1], 9), {[3 1 NaN], [1 3 2]})
%!assert (gpumaxk (magic (4), 1), [16 14 15 13])
%!assert (size (gpumaxk (magic (4), 0, 2)), [4 0])

%!error <^gpumaxk: an array and K are needed> gpumaxk (1)
%!error <^gpumaxk: K must be> gpumaxk (1:3, -1)
