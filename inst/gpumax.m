## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpumax (@var{A})
## @deftypefnx {} {@var{v} =} gpumax (@var{A}, [], @var{dim})
## @deftypefnx {} {@var{v} =} gpumax (@var{A}, [], @var{vecdim})
## @deftypefnx {} {@var{v} =} gpumax (@var{A}, [], "all")
## @deftypefnx {} {@var{v} =} gpumax (@var{A}, [], @dots{}, @var{option}, @dots{})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpumax (@dots{})
## @deftypefnx {} {@var{v} =} gpumax (@var{A}, @var{B})
## @deftypefnx {} {@var{v} =} gpumax (@var{A}, @var{B}, @var{option}, @dots{})
## Find the largest elements of @var{A}, and where they are, as @code{max}
## does.  Large arrays go to the GPU; see @code{gpuminmax}.
##
## @var{i} is the first position of the largest value that is not NaN, or 1 if
## all are NaN, and @var{v} is a copy of that element.
##
## The dimensions, the options and the order of complex numbers are those of
## @code{gpumin}, and @var{A} may be a @code{gpudata}.  So are the forms
## with two operands.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [v, i] = gpumax ([1 7 7; 9 NaN 3], [], 2)
##   @result{} v =
##        7
##        9
##   @result{} i =
##        2
##        1
## @end group
## @end example
##
## @seealso{gpumin, gpubounds, gpudata, gpuminmax, max}
## @end deftypefn

function [v, i, varargout] = gpumax (varargin)
  [v, i] = __gpuminmax__ ("gpumax", nargout, varargin{:});
endfunction

%!demo
%! ## The strongest frequency in each of three noisy signals.
%! t = (0:1023)' / 1024;
%! spectra = fft (exp (2i * pi * t * [50 120 300]) + randn (1024, 3));
%! [~, bin] = gpumax (spectra);
%! hertz = bin - 1

%!assert (nthargout (1:2, @gpumax, [1 7 7; 9 NaN 3], [], 2), {[7; 9], [2; 1]})
%!assert (nthargout (1:2, @gpumax, magic (3)), {[8 9 7], [1 3 2]})
%!assert (nthargout (1:2, @gpumax, magic (3), [], [2 1]), {9, 6})
%!assert (nthargout (1:2, @gpumax, [-1 i 1 -i]), {-1, 1})
%!assert (gpumax (int8 ([127 -128]), [], "ComparisonMethod", "abs"),
%!        int8 (-128))
%!assert (gpumax ([1 5], 3), [3 5])

%!error <^gpumax: an array is needed> gpumax ()
%!error <^gpumax: unknown option "lin"> gpumax (1, [], "lin")
