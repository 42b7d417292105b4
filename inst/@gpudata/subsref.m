## G(...), as a view.

function [G, varargout] = subsref (G, steps)
  for step = steps
    if (! strcmp (step.type, "()"))
      refuse ("this kind of indexing");
    elseif (! isobject (G))
      G = G(step.subs{:});
    elseif (! isempty (step.subs))
      G = __gpuminmax__ ("index", 1, G, step.subs{:});
    endif
  endfor
endfunction
