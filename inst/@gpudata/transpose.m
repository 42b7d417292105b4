## G.', as a view.

function G = transpose (G)
  G = __gpuminmax__ ("transpose", 1, G);
endfunction
