## Whether it has no elements.

function tf = isempty (G)
  tf = any (size (G) == 0);
endfunction
