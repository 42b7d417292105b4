## log (X), computed when it is needed.

function G = log (x)
  G = __gpuminmax__ ("operate", 1, "log", x);
endfunction
