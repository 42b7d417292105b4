## -*- texinfo -*-
## @deftypefn  {} {@var{C} =} gpumaxplus (@var{A}, @var{B})
## @deftypefnx {} {@var{C} =} gpumaxplus (@dots{}, @var{nanflag})
## @deftypefnx {} {[@var{C}, @var{K}] =} gpumaxplus (@dots{})
## Compute the max-plus product: @code{@var{C}(r, c)} is the largest of
## @code{@var{A}(r, k) + @var{B}(k, c)}, and @code{@var{K}(r, c)} the first
## @var{k} that gives it.  Either operand may be a @code{gpudata}.
##
## The sums are Octave's, for any real classes, so integers saturate.  A sum
## that is NaN is skipped, unless @var{nanflag} is @qcode{"includenan"}.
## Further dimensions are pages, which broadcast.  If @var{A} has no columns,
## @var{C} is @code{-Inf} or @code{intmin} and @var{K} is 0.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [C, K] = gpumaxplus ([1 5; 4 2], [3; 1])
##   @result{} C =
##        6
##        7
##   @result{} K =
##        2
##        1
## @end group
## @end example
##
## @seealso{gpuminplus, gpumax, gpuknnsearch}
## @end deftypefn

function [C, K, varargout] = gpumaxplus (varargin)
  [C, K] = __gpuminmax__ ("gpumaxplus", nargout, varargin{:});
endfunction

%!demo
%! ## The most rewarding journey of two legs between each pair of five places,
%! ## and where to change.
%! [total, via] = gpumaxplus (magic (5), magic (5))

%!assert (nthargout (1:2, @gpumaxplus, [1 5; 4 2], [3; 1]), {[6; 7], [2; 1]})

%!error <^gpumaxplus: nonconformant arguments \(A is 1x2, B is 1x2\)>
%! gpumaxplus ([1 2], [1 2])
