## hypot (A, B), computed when it is needed.

function G = hypot (a, b)
  G = __gpuminmax__ ("operate", 1, "hypot", a, b);
endfunction
