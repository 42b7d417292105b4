## Not offered.

function varargout = sizeof (varargin)
  refuse ("sizeof");
endfunction
