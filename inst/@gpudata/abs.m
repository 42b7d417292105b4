## abs (X), computed when it is needed.

function G = abs (x)
  G = __gpuminmax__ ("operate", 1, "abs", x);
endfunction
