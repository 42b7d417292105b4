## exp (X), computed when it is needed.

function G = exp (x)
  G = __gpuminmax__ ("operate", 1, "exp", x);
endfunction
