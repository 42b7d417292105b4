## sign (X), computed when it is needed.

function G = sign (x)
  G = __gpuminmax__ ("operate", 1, "sign", x);
endfunction
