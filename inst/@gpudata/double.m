## double (X), computed when it is needed.

function G = double (x)
  G = __gpuminmax__ ("operate", 1, "double", x);
endfunction
