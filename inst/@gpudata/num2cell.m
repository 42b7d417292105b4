## Not offered.

function varargout = num2cell (varargin)
  refuse ("num2cell");
endfunction
