## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpumovmax (@var{A}, @var{w})
## @deftypefnx {} {@var{v} =} gpumovmax (@var{A}, [@var{before}, @var{after}])
## @deftypefnx {} {@var{v} =} gpumovmax (@dots{}, @var{dim})
## @deftypefnx {} {@var{v} =} gpumovmax (@dots{}, "dim", @var{dim})
## @deftypefnx {} {@var{v} =} gpumovmax (@dots{}, @var{nanflag})
## @deftypefnx {} {@var{v} =} gpumovmax (@dots{}, "Endpoints", @var{ends})
## @deftypefnx {} {@var{v} =} gpumovmax (@dots{}, "SamplePoints", @var{t})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpumovmax (@dots{})
## Find the largest element of a window that moves along @var{dim}, and its
## position in @var{A}.  @var{A} may be a @code{gpudata}.  The time is linear
## in the length for any window.
##
## Each element lies at its position, or at its point in the rising vector
## @var{t}.  The window around t runs from t - @var{w}/2 to just before t +
## @var{w}/2, so an even one reaches one further back than forward.  With
## @var{before} and @var{after} it includes both its ends.  A tie goes to the
## lowest position, and NaN is skipped unless @var{nanflag} is
## @qcode{"includenan"}.
##
## @var{ends} says what lies beyond the array.  Uneven points allow only the
## first two.
##
## @table @asis
## @item @qcode{"shrink"} (default), @qcode{"same"}
## Nothing that could change the result.
##
## @item @qcode{"discard"}
## Only whole windows are kept.
##
## @item a number, @qcode{"fill"}
## That number in the class of @var{A}, or NaN if the class has one.  Where it
## beats every element, @var{i} is 0.
##
## @item @qcode{"periodic"}
## The other end of the array.
## @end table
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## [v, i] = gpumovmax ([5 4 6 2 7], 3)
##   @result{} v = 5  6  6  7  7
##   @result{} i = 1  3  3  5  5
## @end group
## @end example
##
## @seealso{gpumovmin, gpucummax, gpurangemax, movmax}
## @end deftypefn

function [v, i, varargout] = gpumovmax (varargin)
  [v, i] = __gpuminmax__ ("gpumovmax", nargout, varargin{:});
endfunction

%!demo
%! ## The peaks that stand out for 50 samples on each side.
%! x = cumsum (randn (1, 1000));
%! [~, i] = gpumovmax (x, 101);
%! peaks = find (i == 1:1000)

%!assert (nthargout (1:2, @gpumovmax, [5 4 6 2 7], 3),
%!        {[5 6 6 7 7], [1 3 3 5 5]})
%!assert (gpumovmax ([5 4 6 2 7], 2), [5 5 6 6 7])
%!assert (gpumovmax ([5 4 6 2 7], [0 3], "Endpoints", "discard"), [6 7])

%!error <^gpumovmax: an array and a window are needed> gpumovmax (1)
%!error <^gpumovmax: the window must be> gpumovmax (1:3, 0)
