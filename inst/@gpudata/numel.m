## The number of elements.

function n = numel (G, varargin)
  ## With indices, Octave is asking how many values G(...) gives.
  n = merge (nargin == 1, prod (size (G)), 1);
endfunction
