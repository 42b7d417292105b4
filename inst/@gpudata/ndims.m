## The number of dimensions.

function n = ndims (G)
  n = numel (size (G));
endfunction
