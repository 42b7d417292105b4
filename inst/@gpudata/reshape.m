## A view with other extents.

function G = reshape (G, varargin)
  open = cellfun (@isempty, varargin);
  varargin(open) = 1;
  extents = cellfun (@(x) {double(x(:)')},
                     varargin(cellfun (@isnumeric, varargin)));
  extents = [extents{:}];
  if (numel (extents) < 2 || nnz (open) > 1 || ! are_whole (extents, 0)
      || ! any (numel (varargin) == [1, numel(extents)]))
    error ("gpuminmax:invalid-call",
           "reshape: give two or more whole extents, and at most one []");
  endif
  extents(open) = floor (numel (G) / max (prod (extents), 1));
  G = __gpuminmax__ ("reshape", 1, G, extents);
endfunction
