## Not offered.

function varargout = cellfun (varargin)
  refuse ("cellfun");
endfunction
