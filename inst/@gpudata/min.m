## As gpumin.

function [v, i, varargout] = min (varargin)
  [v, i] = __gpuminmax__ ("min", nargout, varargin{:});
endfunction
