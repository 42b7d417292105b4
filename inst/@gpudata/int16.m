## int16 (X), computed when it is needed.

function G = int16 (x)
  G = __gpuminmax__ ("operate", 1, "int16", x);
endfunction
