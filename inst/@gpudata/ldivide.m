## A .\ B, computed when it is needed.

function G = ldivide (a, b)
  G = __gpuminmax__ ("operate", 1, "ldivide", a, b);
endfunction
