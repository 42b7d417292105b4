## uint32 (X), computed when it is needed.

function G = uint32 (x)
  G = __gpuminmax__ ("operate", 1, "uint32", x);
endfunction
