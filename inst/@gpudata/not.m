## ! X, computed when it is needed.

function G = not (x)
  G = __gpuminmax__ ("operate", 1, "not", x);
endfunction
