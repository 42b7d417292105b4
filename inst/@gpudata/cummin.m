## As gpucummin.

function varargout = cummin (varargin)
  [varargout{1:nargout}] = __gpuminmax__ ("cummin", nargout, varargin{:});
endfunction
