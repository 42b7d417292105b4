## G(:), as a view, or the same along DIM.

function G = vec (G, dim = 1)
  G = reshape (G, [ones(1, dim - 1), numel(G), 1]);
endfunction
