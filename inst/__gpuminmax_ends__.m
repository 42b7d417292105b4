## -*- texinfo -*-
## @deftypefn {} {@var{x} =} __gpuminmax_ends__ (@var{r})
## Internal: the first two elements of a range and its last, without expanding
## it.
## @end deftypefn

function x = __gpuminmax_ends__ (r)
  x = [r(1), r(2), r(end)];
endfunction

%!assert (__gpuminmax_ends__ (9:-2:0), [9 7 1])
