## uint8 (X), computed when it is needed.

function G = uint8 (x)
  G = __gpuminmax__ ("operate", 1, "uint8", x);
endfunction
