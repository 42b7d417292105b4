## As gpumax.

function [v, i, varargout] = max (varargin)
  [v, i] = __gpuminmax__ ("max", nargout, varargin{:});
endfunction
