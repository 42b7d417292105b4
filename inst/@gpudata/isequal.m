## Not offered.

function varargout = isequal (varargin)
  refuse ("isequal");
endfunction
