## A < B, computed when it is needed.

function G = lt (a, b)
  G = __gpuminmax__ ("operate", 1, "lt", a, b);
endfunction
