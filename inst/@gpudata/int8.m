## int8 (X), computed when it is needed.

function G = int8 (x)
  G = __gpuminmax__ ("operate", 1, "int8", x);
endfunction
