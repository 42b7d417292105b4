## G', as a view.

function G = ctranspose (G)
  G = __gpuminmax__ ("ctranspose", 1, G);
endfunction
