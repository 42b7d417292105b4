## Not offered.

function varargout = sum (varargin)
  refuse ("sum");
endfunction
