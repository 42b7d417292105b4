## The longest extent, or 0.

function n = length (G)
  n = max (size (G)) * ! isempty (G);
endfunction
