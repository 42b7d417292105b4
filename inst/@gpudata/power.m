## A .^ B, computed when it is needed.

function G = power (a, b)
  G = __gpuminmax__ ("operate", 1, "power", a, b);
endfunction
