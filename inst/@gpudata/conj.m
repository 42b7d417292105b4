## conj (X), computed when it is needed.

function G = conj (x)
  G = __gpuminmax__ ("operate", 1, "conj", x);
endfunction
