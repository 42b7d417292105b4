## -*- texinfo -*-
## @deftypefn {} {[@var{x}, @var{at}] =} __gpuminmax_range__ (@var{r}, @var{n}, @var{k})
## Internal: those elements of the range @var{r}, of length @var{n}, that can be
## among its @var{k} smallest or largest, by value or by magnitude, and their
## positions.
## @end deftypefn

## The winners lie at the ends of the range, or around zero.  Rounding can
## repeat a value, and then its first occurrences win.  Positions are int64,
## since a range can be longer than flintmax.
function [x, at] = __gpuminmax_range__ (r, n, k)
  k = int64 (k + (k == 0));
  direction = merge (r(n) < r(1), -1, 1);
  zero = first_reaching (r, n, direction, 0);
  starts = [1, zero];
  for first = [zero - k, n - k + 1]
    first += (first < 1) * (1 - first);
    starts = [starts, first, first_reaching(r, n, direction, r(first))];
  endfor
  at = unique (starts + (0:k-1)')(:)';
  at = at(at <= n);
  [x, at] = deal (r(at), double (at));
endfunction

## Binary search for the first element at or past VALUE.  Gives n + 1 if none.
function after = first_reaching (r, n, direction, value)
  [before, after] = deal (int64 (0), n + 1);
  while (after - before > 1)
    middle = before + (after - before) / 2;
    if (direction * r(middle) >= direction * value)
      after = middle;
    else
      before = middle;
    endif
  endwhile
endfunction

%!assert (nthargout (1:2, @__gpuminmax_range__, -9:2:9, int64 (10), 1),
%!        {[-9 -1 1 9], [1 5 6 10]})
