## A | B, computed when it is needed.

function G = or (a, b)
  G = __gpuminmax__ ("operate", 1, "or", a, b);
endfunction
