## Not offered.

function varargout = prepad (varargin)
  refuse ("prepad");
endfunction
