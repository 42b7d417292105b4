## floor (X), computed when it is needed.

function G = floor (x)
  G = __gpuminmax__ ("operate", 1, "floor", x);
endfunction
