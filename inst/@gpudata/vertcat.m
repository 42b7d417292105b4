## Not offered.

function x = vertcat (varargin)
  refuse_brackets ();
endfunction
