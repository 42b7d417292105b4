## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpumink (@var{A}, @var{k})
## @deftypefnx {} {@var{v} =} gpumink (@var{A}, @var{k}, @var{dim})
## @deftypefnx {} {@var{v} =} gpumink (@dots{}, "ComparisonMethod", @var{method})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpumink (@dots{})
## Find the @var{k} smallest elements along @var{dim}, and their positions.
## @var{A} may be a @code{gpudata}.
##
## They are sorted from the smallest, equal values by position, with NaN last.
## A @var{k} above the length means all of them.  @var{method} is as for
## @code{gpumin}.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [v, i] = gpumink ([5 4 NaN 4 2], 3)
##   @result{} v = 2  4  4
##   @result{} i = 5  2  4
## @end group
## @end example
##
## @seealso{gpumaxk, gpumin, sort}
## @end deftypefn

function [v, i, varargout] = gpumink (varargin)
  [v, i] = __gpuminmax__ ("gpumink", nargout, varargin{:});
endfunction

%!demo
%! ## The three shortest of a million waits.
%! [wait, which] = gpumink (rande (1e6, 1), 3)

%!assert (nthargout (1:2, @gpumink, [5 4 NaN 4 2], 3), {[2 4 4], [5 2 4]})
%!assert (nthargout (1:2, @gpumink, [3 NaN 1], 9), {[1 3 NaN], [3 1 2]})
%!assert (gpumink (magic (4), 1), [4 2 3 1])
%!assert (size (gpumink (magic (4), 0, 2)), [4 0])

%!error <^gpumink: an array and K are needed> gpumink (1)
%!error <^gpumink: K must be> gpumink (1:3, -1)
