## A .* B, computed when it is needed.

function G = times (a, b)
  G = __gpuminmax__ ("operate", 1, "times", a, b);
endfunction
