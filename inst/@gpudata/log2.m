## log2 (X), computed when it is needed.

function G = log2 (x)
  G = __gpuminmax__ ("operate", 1, "log2", x);
endfunction
