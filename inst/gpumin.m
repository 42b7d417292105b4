## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpumin (@var{A})
## @deftypefnx {} {@var{v} =} gpumin (@var{A}, [], @var{dim})
## @deftypefnx {} {@var{v} =} gpumin (@var{A}, [], @var{vecdim})
## @deftypefnx {} {@var{v} =} gpumin (@var{A}, [], "all")
## @deftypefnx {} {@var{v} =} gpumin (@var{A}, [], @dots{}, @var{option}, @dots{})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpumin (@dots{})
## @deftypefnx {} {@var{v} =} gpumin (@var{A}, @var{B})
## @deftypefnx {} {@var{v} =} gpumin (@var{A}, @var{B}, @var{option}, @dots{})
## Find the smallest elements of @var{A}, and where they are, as @code{min}
## does.  Large arrays go to the GPU; see @code{gpuminmax}.  @var{A} may be a
## @code{gpudata}, which is there already.
##
## The search runs along dimension @var{dim}, over all the dimensions in
## @var{vecdim}, or over the whole array.  The default is the first dimension
## whose length is not 1.
##
## @var{i} is the first position of the smallest value that is not NaN, or 1 if
## all are NaN, and @var{v} is a copy of that element.  Complex numbers are
## ordered by @code{abs} and then by @code{arg}.  Characters give doubles.
##
## Options may come in any order and letter case:
##
## @table @asis
## @item @qcode{"omitnan"} (default), @qcode{"includenan"}
## With @qcode{"includenan"} the first NaN wins.  @qcode{"omitmissing"} and
## @qcode{"includemissing"} mean the same.
##
## @item @qcode{"linear"}
## @var{i} counts through the whole array, as it always does with
## @qcode{"all"}.  Otherwise it counts through the reduced dimensions, lowest
## first.
##
## @item @qcode{"ComparisonMethod"}, @var{method}
## @qcode{"real"} orders by the real part and then the imaginary part.
## @qcode{"abs"} orders by magnitude and then angle, so 2 comes before -2.
## @qcode{"auto"} (default) is @qcode{"abs"} for complex arrays and
## @qcode{"real"} for the rest.  It applies last.
##
## @item @qcode{"plus"}, @var{B}
## @itemx @qcode{"minus"}, @var{B}
## Reduce @code{@var{A} + @var{B}} or @code{@var{A} - @var{B}}, with
## broadcasting, without storing it.
##
## @item @qcode{"Transform"}, @var{name}
## Reduce, and return, @code{abs (x)} for @qcode{"abs"}, or
## @code{real (x) .* real (x) + imag (x) .* imag (x)} for @qcode{"abs2"}, after
## any plus or minus.
## @end table
##
## Two operands broadcast, and take the NaN flags and
## @qcode{"ComparisonMethod"}.  A sparse matrix or a range is expanded only for
## the last two options above.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [v, i] = gpumin ([4 NaN 2 2])
##   @result{} v = 2
##   @result{} i = 3
## @end group
## @end example
##
## @seealso{gpumax, gpubounds, gpudata, gpuminmax, min}
## @end deftypefn

function [v, i, varargout] = gpumin (varargin)
  [v, i] = __gpuminmax__ ("gpumin", nargout, varargin{:});
endfunction

%!demo
%! ## The smallest element of each column, and the row it is in.
%! A = magic (4)
%! [v, i] = gpumin (A)

%!demo
%! ## The lowest point of a large surface.
%! Z = peaks (2000);
%! [depth, i] = gpumin (Z, [], "all");
%! [row, column] = ind2sub (size (Z), i);
%! printf ("%g at (%d, %d), found by the %s\n", depth, row, column,
%!         upper (gpuminmax ("last")));

%!assert (nthargout (1:2, @gpumin, [4 NaN 2 2]), {2, 3})
%!assert (nthargout (1:2, @gpumin, magic (3)), {[3 1 2], [2 1 3]})
%!assert (nthargout (1:2, @gpumin, magic (3), [], 2), {[1; 3; 2], [2; 1; 3]})
%!assert (nthargout (1:2, @gpumin, magic (3), [], "all"), {1, 4})
%!assert (nthargout (2, @gpumin, magic (3), [], "linear"), [2 4 9])
%!assert (nthargout (1:2, @gpumin, [1 NaN 0], [], "includenan"), {NaN, 2})
%!assert (gpumin ([-2 -3 2], [], "ComparisonMethod", "abs"), 2)
%!assert (gpumin ([1 5], [3 2]), [1 2])

%!error <^gpumin: an array is needed> gpumin ()
%!error <^gpumin: wrong type argument 'cell'> gpumin ({1})
%!error <^gpumin: DIM must be a valid dimension> gpumin (1, [], 0)
%!error <use gpumin \(A, \[\], "all"\)> gpumin (magic (3), "all")
