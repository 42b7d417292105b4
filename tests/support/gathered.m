## x = gathered (x)
## X with every gpudata gathered, also those inside cells and structs.

function x = gathered (x)
  if (isstruct (x))
    x = structfun (@gathered, x, "UniformOutput", false);
  elseif (iscell (x))
    x = cellfun (@gathered, x, "UniformOutput", false);
  else
    x = gather (x);
  endif
endfunction
