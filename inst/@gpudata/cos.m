## cos (X), computed when it is needed.

function G = cos (x)
  G = __gpuminmax__ ("operate", 1, "cos", x);
endfunction
