## -*- texinfo -*-
## @deftypefn  {} {@var{T} =} gpumaxtable (@var{A})
## @deftypefnx {} {@var{T} =} gpumaxtable (@var{A}, @var{dim})
## @deftypefnx {} {@var{T} =} gpumaxtable (@dots{}, @var{nanflag})
## @deftypefnx {} {[@var{T}, @var{I}] =} gpumaxtable (@dots{})
## Tabulate the largest element of every sub-array of each slice of @var{A}
## along @var{dim}.  @var{A} may be a @code{gpudata}.
##
## @code{@var{T}(s, e, b)} is the largest of elements @code{s:e} of slice
## @var{b}, and @code{@var{I}(s, e, b)} its first position in the slice.  Both
## are 0 where @code{s > e}.  NaN is skipped unless @var{nanflag} is
## @qcode{"includenan"}.
##
## A table grows as the square of the length.  For long slices, use
## @code{gpurangemax}.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [T, I] = gpumaxtable ([5 4 6])
##   @result{} T =
##        5  5  6
##        0  4  6
##        0  0  6
##   @result{} I =
##        1  1  3
##        0  2  3
##        0  0  3
## @end group
## @end example
##
## @seealso{gpumintable, gpurangemax}
## @end deftypefn

function [T, I, varargout] = gpumaxtable (varargin)
  [T, I] = __gpuminmax__ ("gpumaxtable", nargout, varargin{:});
endfunction

%!demo
%! ## Row s, column e is for elements s to e.
%! x = randi (9, 1, 6)
%! T = gpumaxtable (x)

%!assert (nthargout (1:2, @gpumaxtable, [5 4 6]),
%!        {[5 5 6; 0 4 6; 0 0 6], [1 1 3; 0 2 3; 0 0 3]})
%!assert (size (gpumaxtable (ones (2, 3, 4), 2)), [3 3 8])

%!error <^gpumaxtable: an array is needed> gpumaxtable ()
%!error <1000000x1000000x1 table .* gpurangemax> gpumaxtable (zeros (1e6, 1))
