## -*- texinfo -*-
## @deftypefn  {} {@var{C} =} gpuminplus (@var{A}, @var{B})
## @deftypefnx {} {@var{C} =} gpuminplus (@dots{}, @var{nanflag})
## @deftypefnx {} {[@var{C}, @var{K}] =} gpuminplus (@dots{})
## Compute the min-plus product: @code{@var{C}(r, c)} is the smallest of
## @code{@var{A}(r, k) + @var{B}(k, c)}, and @code{@var{K}(r, c)} the first
## @var{k} that gives it.  Either operand may be a @code{gpudata}.
##
## The sums are Octave's, for any real classes, so integers saturate.  A sum
## that is NaN is skipped, unless @var{nanflag} is @qcode{"includenan"}.
## Further dimensions are pages, which broadcast.  If @var{A} has no columns,
## @var{C} is @code{Inf} or @code{intmax} and @var{K} is 0.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [C, K] = gpuminplus ([1 5; 4 2], [3; 1])
##   @result{} C =
##        4
##        3
##   @result{} K =
##        1
##        2
## @end group
## @end example
##
## @seealso{gpumaxplus, gpumin, gpuknnsearch}
## @end deftypefn

function [C, K, varargout] = gpuminplus (varargin)
  [C, K] = __gpuminmax__ ("gpuminplus", nargout, varargin{:});
endfunction

%!demo
%! ## The cheapest journey of two legs between each pair of five places, and
%! ## where to change.
%! [total, via] = gpuminplus (magic (5), magic (5))

%!assert (nthargout (1:2, @gpuminplus, [1 5; 4 2], [3; 1]), {[4; 3], [1; 2]})

%!error <^gpuminplus: nonconformant arguments \(A is 1x2, B is 1x2\)>
%! gpuminplus ([1 2], [1 2])
