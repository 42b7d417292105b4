## A > B, computed when it is needed.

function G = gt (a, b)
  G = __gpuminmax__ ("operate", 1, "gt", a, b);
endfunction
