## real (X), computed when it is needed.

function G = real (x)
  G = __gpuminmax__ ("operate", 1, "real", x);
endfunction
