## -*- texinfo -*-
## @deftypefn  {} {@var{i} =} gpuknnsearch (@var{X}, @var{Q})
## @deftypefnx {} {@var{i} =} gpuknnsearch (@dots{}, "K", @var{k})
## @deftypefnx {} {@var{i} =} gpuknnsearch (@dots{}, "Distance", @var{name})
## @deftypefnx {} {[@var{i}, @var{d}] =} gpuknnsearch (@dots{})
## Find the @var{k} rows of @var{X} that are nearest to each row of @var{Q}, and
## their distances.  Either may be a @code{gpudata}.
##
## Both results have a row for each query and @var{k} columns: the nearest
## first, equal distances by position, and NaN last.  @var{k} is 1 by default,
## and above @code{rows (@var{X})} means all.
##
## The distance is @qcode{"euclidean"} (the default), @qcode{"sqeuclidean"},
## @qcode{"cityblock"} or @qcode{"chebychev"}.  The answer is exactly that of
## the direct formula, such as @code{sumsq (@var{X} - @var{q}, 2)}, compared
## before any root.  It is computed in single if either input is single, and
## otherwise in double.
##
## The search is by brute force, so @qcode{"NSMethod"} and @qcode{"BucketSize"}
## change nothing.  The results are @code{gpudata} if an input is, or with the
## option @qcode{"keep"}.
##
## @example
## @group
## [i, d] = gpuknnsearch ([0 0; 3 4; 1 0], [3 0], "K", 2)
##   @result{} i = 3  1
##   @result{} d = 2  3
## @end group
## @end example
##
## @seealso{gpumink, gpuminplus, dsearchn}
## @end deftypefn

function [i, d, varargout] = gpuknnsearch (varargin)
  [i, d] = __gpuminmax__ ("gpuknnsearch", nargout, varargin{:});
endfunction

%!demo
%! ## The three of a million points that are nearest to each corner of their
%! ## square.
%! corners = [0 0; 0 1; 1 0; 1 1];
%! [which, distance] = gpuknnsearch (rand (1e6, 2), corners, "K", 3)

%!assert (nthargout (1:2, @gpuknnsearch, [0 0; 3 4; 1 0], [3 0], "K", 9),
%!        {[3 1 2], [2 3 4]})
%!assert (nthargout (2, @gpuknnsearch, [1 2], [4 6], "Distance", "cityblock"),
%!        7)

%!error <^gpuknnsearch: two arrays are needed> gpuknnsearch (1)
%!error <^gpuknnsearch: X has 2 columns and Q has 1>
%! gpuknnsearch ([1 2], [1; 2])
