## A != B, computed when it is needed.

function G = ne (a, b)
  G = __gpuminmax__ ("operate", 1, "ne", a, b);
endfunction
