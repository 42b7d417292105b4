## -*- texinfo -*-
## @deftypefn  {} {@var{T} =} gpumintable (@var{A})
## @deftypefnx {} {@var{T} =} gpumintable (@var{A}, @var{dim})
## @deftypefnx {} {@var{T} =} gpumintable (@dots{}, @var{nanflag})
## @deftypefnx {} {[@var{T}, @var{I}] =} gpumintable (@dots{})
## Tabulate the smallest element of every sub-array of each slice of @var{A}
## along @var{dim}.  @var{A} may be a @code{gpudata}.
##
## @code{@var{T}(s, e, b)} is the smallest of elements @code{s:e} of slice
## @var{b}, and @code{@var{I}(s, e, b)} its first position in the slice.  Both
## are 0 where @code{s > e}.  NaN is skipped unless @var{nanflag} is
## @qcode{"includenan"}.
##
## A table grows as the square of the length.  For long slices, use
## @code{gpurangemin}.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [T, I] = gpumintable ([5 4 6])
##   @result{} T =
##        5  4  4
##        0  4  4
##        0  0  6
##   @result{} I =
##        1  2  2
##        0  2  2
##        0  0  3
## @end group
## @end example
##
## @seealso{gpumaxtable, gpurangemin}
## @end deftypefn

function [T, I, varargout] = gpumintable (varargin)
  [T, I] = __gpuminmax__ ("gpumintable", nargout, varargin{:});
endfunction

%!demo
%! ## Row s, column e is for elements s to e.
%! x = randi (9, 1, 6)
%! T = gpumintable (x)

%!assert (nthargout (1:2, @gpumintable, [5 4 6]),
%!        {[5 4 4; 0 4 4; 0 0 6], [1 2 2; 0 2 2; 0 0 3]})
%!assert (size (gpumintable (ones (2, 3, 4), 2)), [3 3 8])

%!error <^gpumintable: an array is needed> gpumintable ()
%!error <1000000x1000000x1 table .* gpurangemin> gpumintable (zeros (1e6, 1))
