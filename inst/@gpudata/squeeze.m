## A view without the dimensions of extent 1.

function G = squeeze (G)
  extents = size (G);
  if (numel (extents) > 2)
    G = reshape (G, [extents(extents != 1), 1, 1]);
  endif
endfunction
