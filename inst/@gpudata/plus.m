## A + B, computed when it is needed.

function G = plus (a, b)
  G = __gpuminmax__ ("operate", 1, "plus", a, b);
endfunction
