## The number of elements, or of those that these subscripts would pick.

function n = numel (G, varargin)
  counts = size (G);
  if (nargin > 1)
    counts = folded (counts, nargin - 1);
    given = ! strcmp (varargin, ":");
    counts(given) = cellfun (@(index) numel (index), varargin(given));
  endif
  n = prod (counts);
endfunction
