## -*- texinfo -*-
## @deftypefn  {} {@var{i} =} gpuknnsearch (@var{X}, @var{Q})
## @deftypefnx {} {@var{i} =} gpuknnsearch (@dots{}, "K", @var{k})
## @deftypefnx {} {@var{i} =} gpuknnsearch (@dots{}, "Distance", @var{name})
## @deftypefnx {} {@var{i} =} gpuknnsearch (@dots{}, "IncludeTies", true)
## @deftypefnx {} {[@var{i}, @var{d}] =} gpuknnsearch (@dots{})
## Find the @var{k} rows of @var{X} that are nearest to each row of @var{Q}, and
## their distances.  Either may be a @code{gpudata}.
##
## Both results have a row for each query and @var{k} columns: the nearest
## first, equal distances by position, and NaN last.  @var{k} is 1 by default,
## and above @code{rows (@var{X})} means all.
##
## With @qcode{"IncludeTies"}, each result is a cell with a row vector for each
## query.  It also holds the points that are as far as the @var{k}th.
##
## These are the distances from a point @var{x} to a query @var{q}.  They are
## compared before any root.
##
## @table @asis
## @item @qcode{"euclidean"} (the default)
## @code{sqrt (sumsq (x - q))}
##
## @item @qcode{"sqeuclidean"} or @qcode{"squaredeuclidean"}
## @code{sumsq (x - q)}
##
## @item @qcode{"cityblock"} or @qcode{"manhattan"}
## @code{sum (abs (x - q))}
##
## @item @qcode{"chebychev"}
## @code{max (abs (x - q))}
##
## @item @qcode{"minkowski"}
## @code{sum (abs (x - q) .^ p) ^ (1 / p)}.  The option @qcode{"P"} is 2 by
## default.
##
## @item @qcode{"seuclidean"}
## @code{sqrt (sumsq ((x - q) ./ s))}.  The option @qcode{"Scale"} is
## @code{std (@var{X})} by default.
##
## @item @qcode{"mahalanobis"}
## @code{sqrt ((x - q) / C * (x - q)')}.  The option @qcode{"Cov"} is
## @code{cov (@var{X})} by default.
##
## @item @qcode{"cosine"}
## @itemx @qcode{"correlation"}
## @itemx @qcode{"spearman"}
## One less the cosine of the angle between @var{x} and @var{q}, their
## correlation, or the correlation of their ranks.
##
## @item @qcode{"hamming"}
## @code{mean (x != q)}
##
## @item @qcode{"jaccard"}
## @code{sum (x != q) / sum (x != 0 | q != 0)}
##
## @item a function handle
## @code{f (q, @var{X})} gives the distance to each point.  Octave calls it for
## each query.
## @end table
##
## Integers are subtracted exactly, and complex points use the modulus of each
## difference.  @var{d} is single if either input is, but points are ranked in
## double unless a single holds every value of both classes.
##
## The search is by brute force, so @qcode{"NSMethod"}, @qcode{"BucketSize"} and
## @qcode{"SortIndices"} change nothing.  Results that are not cells are
## @code{gpudata} if an input is, or with the option @qcode{"keep"}.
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

%!demo
%! ## The two documents that use five words in most nearly the query's shares.
%! counts = randi ([0 9], 1e4, 5);
%! counts(gpuknnsearch (counts, [2 1 0 0 1], "K", 2, "Distance", "cosine"), :)

%!assert (nthargout (1:2, @gpuknnsearch, [0 0; 3 4; 1 0], [3 0], "K", 9),
%!        {[3 1 2], [2 3 4]})
%!assert (nthargout (2, @gpuknnsearch, [1 2], [4 6], "Distance", "cityblock"),
%!        7)

%!error <^gpuknnsearch: two arrays are needed> gpuknnsearch (1)
%!error <^gpuknnsearch: X has 2 columns and Q has 1>
%! gpuknnsearch ([1 2], [1; 2])
