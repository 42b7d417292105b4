## +X, computed when it is needed.

function G = uplus (x)
  G = __gpuminmax__ ("operate", 1, "uplus", x);
endfunction
