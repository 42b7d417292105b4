## ceil (X), computed when it is needed.

function G = ceil (x)
  G = __gpuminmax__ ("operate", 1, "ceil", x);
endfunction
