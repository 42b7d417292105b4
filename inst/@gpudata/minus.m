## A - B, computed when it is needed.

function G = minus (a, b)
  G = __gpuminmax__ ("operate", 1, "minus", a, b);
endfunction
