## Not offered.

function varargout = arrayfun (varargin)
  refuse ("arrayfun");
endfunction
