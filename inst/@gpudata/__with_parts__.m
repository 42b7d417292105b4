## For the gateway: see src/mex/support/lazy.h.

function G = __with_parts__ (G, varargin)
  G(1).parts = varargin;
endfunction
