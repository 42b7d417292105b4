## log1p (X), computed when it is needed.

function G = log1p (x)
  G = __gpuminmax__ ("operate", 1, "log1p", x);
endfunction
