## A == B, computed when it is needed.

function G = eq (a, b)
  G = __gpuminmax__ ("operate", 1, "eq", a, b);
endfunction
