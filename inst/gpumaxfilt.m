## -*- texinfo -*-
## @deftypefn  {} {@var{v} =} gpumaxfilt (@var{A}, @var{window})
## @deftypefnx {} {@var{v} =} gpumaxfilt (@dots{}, @var{nanflag})
## @deftypefnx {} {@var{v} =} gpumaxfilt (@dots{}, "Stride", @var{s})
## @deftypefnx {} {@var{v} =} gpumaxfilt (@dots{}, "Endpoints", @var{ends})
## @deftypefnx {} {[@var{v}, @var{i}] =} gpumaxfilt (@dots{})
## Find the largest element of a window around each element of an image or
## volume, and its linear index in @var{A}.  @var{A} may be a @code{gpudata}.
##
## @var{window} is a vector of extents from dimension 1 up; a scalar, for a
## square in the first two dimensions or a length along a vector; or a mask,
## which is logical or a matrix of 0 and 1, and is not reflected.  An even
## extent reaches one further back than forward.  A box takes the same time at
## any size.
##
## @var{s} is the step from one window to the next: one for each dimension, or a
## scalar for those that a scalar window covers.  A window reaches back no
## further than it overlaps the one before, so a stride equal to its extent is
## pooling.  @var{ends} is @qcode{"shrink"} (the default), which cuts windows
## short at the edges, or @qcode{"discard"}, which keeps only whole ones.
##
## A tie goes to the lowest index, and NaN is skipped unless @var{nanflag} is
## @qcode{"includenan"}.  Where a mask leaves nothing, the index is 0 and the
## value NaN, or 0 for a class without one.
##
## The results are @code{gpudata} if an input is, or with the option
## @qcode{"keep"}.
##
## @example
## @group
## A = [1 5 6 8; 3 4 2 7];
## [v, i] = gpumaxfilt (A, 2, "Stride", 2)
##   @result{} v = 5  8
##   @result{} i = 3  7
## @end group
## @end example
##
## @seealso{gpuminfilt, gpumovmax}
## @end deftypefn

function [v, i, varargout] = gpumaxfilt (varargin)
  [v, i] = __gpuminmax__ ("gpumaxfilt", nargout, varargin{:});
endfunction

%!demo
%! ## The points of an image that are the largest for 20 pixels each way.
%! [~, i] = gpumaxfilt (rand (100), 41);
%! [row, column] = find (i == reshape (1:1e4, 100, 100))

%!assert (nthargout (1:2, @gpumaxfilt, [1 5 6 8; 3 4 2 7], 2, "Stride", 2,
%!                   "Endpoints", "discard"), {[5 8], [3 7]})

%!error <^gpumaxfilt: ones \(1, 5\) could be extents or a mask>
%! gpumaxfilt (1, ones (1, 5))
