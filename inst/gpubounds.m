## -*- texinfo -*-
## @deftypefn  {} {[@var{lo}, @var{hi}] =} gpubounds (@var{A})
## @deftypefnx {} {[@var{lo}, @var{hi}] =} gpubounds (@var{A}, @var{dims})
## @deftypefnx {} {[@var{lo}, @var{hi}] =} gpubounds (@dots{}, @var{option}, @dots{})
## @deftypefnx {} {[@var{lo}, @var{hi}, @var{ilo}, @var{ihi}, @var{total}] =} gpubounds (@dots{})
## Find the smallest and the largest elements of @var{A}, where they are, and
## the sum, in one pass over the data.
##
## @var{lo} and @var{ilo} are what @code{gpumin} returns, and @var{hi} and
## @var{ihi} what @code{gpumax} does.  @var{dims} is a dimension, a vector of
## them or @qcode{"all"}, and the options are those of @code{gpumin}.
##
## @var{total} is summed in double, and leaves NaN out unless
## @qcode{"includenan"} is given.  Its last bits can differ from those of
## @code{sum}, and between backends or settings.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [lo, hi, ilo, ihi, total] = gpubounds ([3 NaN 1 4])
##   @result{} lo = 1
##   @result{} hi = 4
##   @result{} ilo = 3
##   @result{} ihi = 4
##   @result{} total = 8
## @end group
## @end example
##
## @seealso{gpumin, gpumax, gpudata, bounds}
## @end deftypefn

function [lo, hi, ilo, ihi, total, varargout] = gpubounds (varargin)
  [lo, hi, ilo, ihi, total] = __gpuminmax__ ("gpubounds", nargout, varargin{:});
endfunction

%!demo
%! ## The range and the mean of each column.
%! [lo, hi, ~, ~, total] = gpubounds (magic (4));
%! ranges = hi - lo
%! means = total / 4

%!assert (nthargout (1:5, @gpubounds, [3 NaN 1 4]), {1, 4, 3, 4, 8})
%!assert (nthargout (1:5, @gpubounds, magic (3), "all"), {1, 9, 4, 6, 45})
%!assert (nthargout (1:5, @gpubounds, [3i -4], 2, "Transform", "abs2"),
%!        {9, 16, 1, 2, 25})
%!assert (gpubounds (magic (3), 2), [1; 3; 2])

%!error <^gpubounds: an array is needed> gpubounds ()
%!error <^gpubounds: there are at most 5 outputs>
%! [a, b, c, d, e, f] = gpubounds (1);
%!error <^gpubounds: DIM must be a valid dimension> gpubounds (1, 0)
