## sin (X), computed when it is needed.

function G = sin (x)
  G = __gpuminmax__ ("operate", 1, "sin", x);
endfunction
