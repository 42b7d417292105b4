## As merge.

function G = ifelse (mask, a, b)
  G = merge (mask, a, b);
endfunction
