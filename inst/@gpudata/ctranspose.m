## G', as a view.

function G = ctranspose (G)
  G = transpose (G);
  if (iscomplex (G))
    G = conj (G);
  endif
endfunction
