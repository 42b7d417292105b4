## A = anywhere (A)
## A itself, or at random a gpudata of it.

function A = anywhere (A)
  if (rand () < 0.3)
    A = gpudata (A);
  endif
endfunction
