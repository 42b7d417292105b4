## A ^ B where that is the same as A .^ B.

function G = mpower (a, b)
  if (! (isscalar (a) && isscalar (b)))
    refuse ("a matrix power");
  endif
  G = a .^ b;
endfunction
