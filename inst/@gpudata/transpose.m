## G.', as a view.

function G = transpose (G)
  if (ndims (G) > 2)
    error ("gpuminmax:invalid-dim", "transpose: an N-d array has no transpose; use permute");
  endif
  G = permute (G, [2 1]);
endfunction
