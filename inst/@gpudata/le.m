## A <= B, computed when it is needed.

function G = le (a, b)
  G = __gpuminmax__ ("operate", 1, "le", a, b);
endfunction
