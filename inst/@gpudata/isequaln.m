## Not offered.

function varargout = isequaln (varargin)
  refuse ("isequaln");
endfunction
