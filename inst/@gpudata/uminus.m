## -X, computed when it is needed.

function G = uminus (x)
  G = __gpuminmax__ ("operate", 1, "uminus", x);
endfunction
