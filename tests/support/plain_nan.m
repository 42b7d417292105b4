## x = plain_nan (x)
## A computed NaN has no fixed sign or payload, so this gives them all the same.

function x = plain_nan (x)
  if (isfloat (x))
    x(isnan (x)) = NaN;
  endif
endfunction
