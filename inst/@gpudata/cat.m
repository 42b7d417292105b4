## Not offered.

function varargout = cat (varargin)
  refuse ("cat");
endfunction
