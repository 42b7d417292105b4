## Whether its values are complex.

function tf = iscomplex (G)
  tf = ! isreal (G);
endfunction
