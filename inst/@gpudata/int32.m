## int32 (X), computed when it is needed.

function G = int32 (x)
  G = __gpuminmax__ ("operate", 1, "int32", x);
endfunction
