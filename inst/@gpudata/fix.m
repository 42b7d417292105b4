## fix (X), computed when it is needed.

function G = fix (x)
  G = __gpuminmax__ ("operate", 1, "fix", x);
endfunction
