## A(G) for an ordinary A gathers the index.

function positions = subsindex (G)
  positions = gather (G);
  if (islogical (positions))
    positions = find (positions);
  endif
  positions = double (positions) - 1;
endfunction
