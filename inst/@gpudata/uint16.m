## uint16 (X), computed when it is needed.

function G = uint16 (x)
  G = __gpuminmax__ ("operate", 1, "uint16", x);
endfunction
