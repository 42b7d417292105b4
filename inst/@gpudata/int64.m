## int64 (X), computed when it is needed.

function G = int64 (x)
  G = __gpuminmax__ ("operate", 1, "int64", x);
endfunction
