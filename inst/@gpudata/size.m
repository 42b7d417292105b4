## The extents of a gpudata.

function varargout = size (G, varargin)
  extents = __gpuminmax__ ("size", 1, G);
  if (nargin > 1)
    dims = [varargin{:}];
    if (! are_whole (dims, 1))
      error ("gpuminmax:invalid-dim", "size: DIM must be a valid dimension");
    endif
    extents = [extents, 1](min (dims, numel (extents) + 1));
  endif
  if (nargout <= 1)
    varargout = {extents};
  else
    varargout = num2cell (folded (extents, nargout));
  endif
endfunction
