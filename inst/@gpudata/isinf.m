## isinf (X), computed when it is needed.

function G = isinf (x)
  G = __gpuminmax__ ("operate", 1, "isinf", x);
endfunction
