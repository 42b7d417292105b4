## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpumovmin (@var{A}, @var{w})
## @deftypefnx {} {@var{v} =} gpumovmin (@var{A}, [@var{before}, @var{after}])
## @deftypefnx {} {@var{v} =} gpumovmin (@dots{}, @var{dim})
## @deftypefnx {} {@var{v} =} gpumovmin (@dots{}, @var{nanflag})
## @deftypefnx {} {@var{v} =} gpumovmin (@dots{}, "Endpoints", @var{ends})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpumovmin (@dots{})
## Find the smallest element of a window that moves along @var{dim}, and its
## position in @var{A}.  @var{A} may be a @code{gpudata}.  The time is linear
## in the length for any window.
##
## The window has @var{w} elements, and an even one reaches one further back than
## forward.  @var{ends} is @qcode{"shrink"} (the default), which cuts windows
## short at the ends, or @qcode{"discard"}, which keeps only whole ones.  A tie
## goes to the lowest position, and NaN is skipped unless @var{nanflag} is
## @qcode{"includenan"}.
##
## With the option @qcode{"keep"} the results are @code{gpudata}.
##
## @example
## @group
## [v, i] = gpumovmin ([5 4 6 2 7], 3)
##   @result{} v = [4 4 2 2 2]
##   @result{} i = [2 2 4 4 4]
## @end group
## @end example
##
## @seealso{gpumovmax, gpucummin, gpurangemin, movmin}
## @end deftypefn

function [v, i, varargout] = gpumovmin (varargin)
  [v, i] = __gpuminmax__ ("gpumovmin", nargout, varargin{:});
endfunction

%!demo
%! ## The troughs that stand out for 50 samples on each side.
%! x = cumsum (randn (1, 1000));
%! [~, i] = gpumovmin (x, 101);
%! troughs = find (i == 1:1000)

%!assert (nthargout (1:2, @gpumovmin, [5 4 6 2 7], 3), {[4 4 2 2 2], [2 2 4 4 4]})
%!assert (gpumovmin ([5 4 6 2 7], 2), [5 4 4 2 2])
%!assert (gpumovmin ([5 4 6 2 7], [0 3], "Endpoints", "discard"), [2 2])

%!error <^gpumovmin: an array and a window are needed> gpumovmin (1)
%!error <^gpumovmin: the window must be> gpumovmin (1:3, 0)
