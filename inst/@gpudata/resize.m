## Not offered.

function varargout = resize (varargin)
  refuse ("resize");
endfunction
