## xor (A, B), computed when it is needed.

function G = xor (a, b)
  G = __gpuminmax__ ("operate", 1, "xor", a, b);
endfunction
