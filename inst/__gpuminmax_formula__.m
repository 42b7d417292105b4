## -*- texinfo -*-
## @deftypefn  {} {[@var{i}, @var{d}] =} __gpuminmax_formula__ (@var{formula}, @var{x}, @var{q}, @var{k})
## @deftypefnx {} {[@var{i}, @var{d}] =} __gpuminmax_formula__ (@dots{}, @var{estimate}, @var{slack})
## Internal: the @var{k} nearest points by a lazy expression.  @var{x} and
## @var{q} are cells of arrays with a row for each point or query.
## @code{@var{formula} (@var{x}, @var{q})} gets the points as rows and the
## queries as pages, and reduces along dimension 2.
##
## @code{[i, d] = @var{estimate} (count)} is a faster search that rounds
## differently.  If two of its distances differ by more than
## @code{@var{slack} (d)}, the formula ranks them the same way.  The formula is
## then needed only for the few points that the estimate finds.
## @end deftypefn

function [i, d] = __gpuminmax_formula__ (formula, x, q, k, estimate, slack)
  count = k + 8;
  if (nargin < 5 || count >= rows (x{1}))
    [i, d] = among_all (formula, x, q, k);
    return;
  endif
  [found, far] = estimate (count);
  [found, far] = deal (gather (found), gather (far));
  [i, d] = among_found (formula, x, q, k, sort (found, 2)');
  in_doubt = find (! (far(:, end) - far(:, k) > slack (far(:, end))));
  if (! isempty (in_doubt))
    [i(in_doubt, :), d(in_doubt, :)] = ...
      among_all (formula, x, cellfun (@(A) {A(in_doubt, :)}, q), k);
  endif
endfunction

function pages = as_pages (q, some)
  pages = cellfun (@(A) {permute(A(some, :), [3 2 1])}, q);
endfunction

## Most formulas store nothing.  In case one does, the queries are taken in
## blocks, with at most `elements` stored for each.
function [i, d] = in_blocks (distances, queries, elements, k)
  step = ceil (gpuminmax ("memory") / 32 / elements);
  i = d = cell (1, ceil (queries / step));
  for block = 1:numel (i)
    D = distances ((block - 1) * step + 1:min (block * step, queries));
    if (k == 1)
      [value, index] = gpumin (D, [], 1);
    else
      [value, index] = gpumink (D, k, 1);
    endif
    [i{block}, d{block}] = deal (index(:, :), value(:, :));
  endfor
  [i, d] = deal (horzcat (i{:})', horzcat (d{:})');
endfunction

function [i, d] = among_all (formula, x, q, k)
  [i, d] = in_blocks (@(some) formula (x, as_pages (q, some)), rows (q{1}),
                      rows (x{1}), k);
endfunction

## FOUND has a rising column of points for each query, so ties take the lowest.
function [i, d] = among_found (formula, x, q, k, found)
  [count, queries] = size (found);
  picked = @(A, some) permute (reshape (A(found(:, some), :), count,
                                        numel (some), []), [1 3 2]);
  points = @(some) cellfun (@(A) {gpudata(picked (A, some))}, x);
  distances = @(some) formula (points (some), as_pages (q, some));
  [place, d] = in_blocks (distances, queries, count * columns (x{1}), k);
  place = gather (place);
  i = reshape (found(place + count * (0:queries - 1)'), size (place));
endfunction

%!assert (nthargout (1:2, @__gpuminmax_formula__, @(x, q) abs (x{1} - q{1}),
%!                   {[1; 7; 4]}, {[5; 0]}, 2), {[3 2; 1 3], [1 2; 1 4]})
