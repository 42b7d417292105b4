## A / B where that is the same as A ./ B.

function G = mrdivide (a, b)
  if (! (isscalar (b)))
    refuse ("division by a matrix");
  endif
  G = a ./ b;
endfunction
