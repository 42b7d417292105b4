## v = elements_at (A, i, dim)
## The elements of A at positions I along DIM.

function v = elements_at (A, i, dim)
  extents = size (A, 1:max (dim, ndims (A)));
  stride = prod (extents(1:dim-1));
  pages = prod (extents(dim+1:end));
  places = ((1:stride)'
            + stride * (reshape (i, stride, size (i, dim), pages) - 1)
            + stride * extents(dim) * reshape (0:pages-1, 1, 1, pages));
  v = reshape (A(places(:)), size (i));
endfunction
