## uint64 (X), computed when it is needed.

function G = uint64 (x)
  G = __gpuminmax__ ("operate", 1, "uint64", x);
endfunction
