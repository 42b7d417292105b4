## A view with the dimensions in another order.

function G = permute (G, order)
  if (nargin != 2 || ! are_whole (order, 1))
    error ("gpuminmax:invalid-dim",
           "permute: PERM must be a vector of dimensions");
  endif
  G = __gpuminmax__ ("permute", 1, G, order);
endfunction
