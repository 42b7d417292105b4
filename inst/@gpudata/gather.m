## Each argument as an ordinary array.

function varargout = gather (varargin)
  if (max (nargout, 1) != nargin)
    error ("gpuminmax:invalid-call", "gather: give as many outputs as inputs");
  endif
  varargout = cell (1, nargin);
  for k = 1:nargin
    varargout{k} = gather_one (varargin{k});
  endfor
endfunction
