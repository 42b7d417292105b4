## isfinite (X), computed when it is needed.

function G = isfinite (x)
  G = __gpuminmax__ ("operate", 1, "isfinite", x);
endfunction
