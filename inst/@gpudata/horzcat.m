## Not offered.

function x = horzcat (varargin)
  refuse_brackets ();
endfunction
