## Not offered.

function varargout = nzmax (varargin)
  refuse ("nzmax");
endfunction
