## As gpubounds.

function varargout = bounds (varargin)
  [varargout{1:nargout}] = __gpuminmax__ ("bounds", nargout, varargin{:});
endfunction
