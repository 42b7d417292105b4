## Not offered.

function varargout = common_size (varargin)
  refuse ("common_size");
endfunction
