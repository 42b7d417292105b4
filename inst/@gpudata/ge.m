## A >= B, computed when it is needed.

function G = ge (a, b)
  G = __gpuminmax__ ("operate", 1, "ge", a, b);
endfunction
