## -*- texinfo -*-
## @deftypefn {} {[@var{v}, @var{i}] =} __gpuminmax_range__ (@var{name}, @var{r})
## Internal: the extreme @var{name}, @qcode{"min"} or @qcode{"max"}, of the
## range @var{r}, without expanding it.
## @end deftypefn

function [v, i] = __gpuminmax_range__ (name, r)
  [~, i] = feval (name, r);
  ## The builtin picks an end, even when rounding makes earlier elements equal.
  before = 0;
  while (i - before > 1)
    middle = before + floor ((i - before) / 2);
    if (r(middle) == r(i))
      i = middle;
    else
      before = middle;
    endif
  endwhile
  v = r(i);
endfunction

%!assert (nthargout (1:2, @__gpuminmax_range__, "min", 5:-1:2), {2, 4})
%!assert (nthargout (2, @__gpuminmax_range__, "max", 1e16:1:1e16+4), 4)
