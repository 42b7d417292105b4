## A \ B where that is the same as A .\ B.

function G = mldivide (a, b)
  if (! (isscalar (a)))
    refuse ("division by a matrix");
  endif
  G = a .\ b;
endfunction
