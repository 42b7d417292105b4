## As gpucummax.

function varargout = cummax (varargin)
  [varargout{1:nargout}] = __gpuminmax__ ("cummax", nargout, varargin{:});
endfunction
