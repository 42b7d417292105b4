## sqrt (X), computed when it is needed.

function G = sqrt (x)
  G = __gpuminmax__ ("operate", 1, "sqrt", x);
endfunction
