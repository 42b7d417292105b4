## Not offered.

function varargout = colon (varargin)
  refuse ("colon");
endfunction
