## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpugroupmin (@var{A}, @var{groups})
## @deftypefnx {} {@var{v} =} gpugroupmin (@var{A}, @var{groups}, @var{dim})
## @deftypefnx {} {@var{v} =} gpugroupmin (@dots{}, @var{nanflag})
## @deftypefnx {} {@var{v} =} gpugroupmin (@dots{}, "Count", @var{n})
## @deftypefnx {} {@var{v} =} gpugroupmin (@dots{}, "Fill", @var{value})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpugroupmin (@dots{})
## Find the smallest element of each group, and its position in @var{A}.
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
## [v, i] = gpugroupmin ([5 4 6 2 7], [1 1 3 3 3])
##   @result{} v = 4  NaN  2
##   @result{} i = 2  0  4
## @end group
## @end example
##
## @seealso{gpugroupmax, gpumin, accumarray}
## @end deftypefn

function [v, i, varargout] = gpugroupmin (varargin)
  [v, i] = __gpuminmax__ ("gpugroupmin", nargout, varargin{:});
endfunction

%!demo
%! ## The smallest reading of each of four sensors, and when it was taken.
%! [reading, time] = gpugroupmin (randn (1000, 1), randi (4, 1000, 1))

%!assert (nthargout (1:2, @gpugroupmin, [5 4 6 2 7], [1 1 3 3 3]),
%!        {[4 NaN 2], [2 0 4]})

%!error <^gpugroupmin: the label at position 2 is 1.5>
%! gpugroupmin ([5 4], [1 1.5])
