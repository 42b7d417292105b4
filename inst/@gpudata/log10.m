## log10 (X), computed when it is needed.

function G = log10 (x)
  G = __gpuminmax__ ("operate", 1, "log10", x);
endfunction
