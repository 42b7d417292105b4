## A * B where that is the same as A .* B.

function G = mtimes (a, b)
  if (! (isscalar (a) || isscalar (b)))
    refuse ("a matrix product");
  endif
  G = a .* b;
endfunction
