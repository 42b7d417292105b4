## Not offered.

function varargout = sort (varargin)
  refuse ("sort");
endfunction
