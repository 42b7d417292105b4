## G(...), as a view.

function [G, varargout] = subsref (G, steps)
  G = __gpuminmax__ ("index", 1, G, steps);
endfunction
