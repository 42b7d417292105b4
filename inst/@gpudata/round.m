## round (X), computed when it is needed.

function G = round (x)
  G = __gpuminmax__ ("operate", 1, "round", x);
endfunction
