## -*- texinfo -*-
## @deftypefn {} {[@var{x}, @var{at}] =} __gpuminmax_range__ (@var{r}, @var{n}, @var{k})
## Internal: those elements of the range @var{r}, of length @var{n}, that can be
## among its @var{k} smallest or largest, by value or by magnitude, and their
## positions.
## @end deftypefn

## The best lie at the ends, or around zero.  Rounding can repeat a value, and
## then the first repeats win.  Positions are integers, since a range can be
## longer than flintmax.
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

## The first position at or past VALUE, or n + 1.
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
