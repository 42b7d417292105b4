## A & B, computed when it is needed.

function G = and (a, b)
  G = __gpuminmax__ ("operate", 1, "and", a, b);
endfunction
