## single (X), computed when it is needed.

function G = single (x)
  G = __gpuminmax__ ("operate", 1, "single", x);
endfunction
