## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpugroupmax (@var{A}, @var{groups})
## @deftypefnx {} {@var{v} =} gpugroupmax (@var{A}, @var{groups}, @var{dim})
## @deftypefnx {} {@var{v} =} gpugroupmax (@dots{}, @var{nanflag})
## @deftypefnx {} {@var{v} =} gpugroupmax (@dots{}, "Count", @var{n})
## @deftypefnx {} {@var{v} =} gpugroupmax (@dots{}, "Fill", @var{value})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpugroupmax (@dots{})
## Find the largest element of each group, and its position in @var{A}.
## Either array may be a @code{gpudata}.
##
## @var{groups} has a label for each position along @var{dim}, which gets length
## @var{n}, by default the largest label.  Labels are whole numbers from 1, in
## any order; 0 or NaN leaves an element out.  With no @var{dim}, and
## @var{groups} of the size of an @var{A} that is no vector, each element has
## its own label, the results are columns and @var{i} is linear.
##
## A tie goes to the lowest position, and NaN is skipped unless @var{nanflag} is
## @qcode{"includenan"}.  An empty group gets index 0 and @var{value}: by
## default NaN, or 0 for a class without one.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [v, i] = gpugroupmax ([5 4 6 2 7], [1 1 3 3 3])
##   @result{} v = 5  NaN  7
##   @result{} i = 1  0  5
## @end group
## @end example
##
## @seealso{gpugroupmin, gpumax, accumarray}
## @end deftypefn

function [v, i, varargout] = gpugroupmax (varargin)
  [v, i] = __gpuminmax__ ("gpugroupmax", nargout, varargin{:});
endfunction

%!demo
%! ## The largest reading of each of four sensors, and when it was taken.
%! [reading, time] = gpugroupmax (randn (1000, 1), randi (4, 1000, 1))

%!assert (nthargout (1:2, @gpugroupmax, [5 4 6 2 7], [1 1 3 3 3]),
%!        {[5 NaN 7], [1 0 5]})

%!error <^gpugroupmax: the label at position 2 is 1.5>
%! gpugroupmax ([5 4], [1 1.5])
