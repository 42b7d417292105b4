## A ./ B, computed when it is needed.

function G = rdivide (a, b)
  G = __gpuminmax__ ("operate", 1, "rdivide", a, b);
endfunction
