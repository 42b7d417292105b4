## isnan (X), computed when it is needed.

function G = isnan (x)
  G = __gpuminmax__ ("operate", 1, "isnan", x);
endfunction
