## Not offered.

function varargout = postpad (varargin)
  refuse ("postpad");
endfunction
