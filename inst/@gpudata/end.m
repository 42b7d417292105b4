## `end` in an index.

function n = end (G, k, count)
  n = folded (size (G), count)(k);
endfunction
