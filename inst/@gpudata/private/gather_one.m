## X as an ordinary array.

function x = gather_one (x)
  if (isa (x, "gpudata"))
    x = __gpuminmax__ ("gather", 1, x);
  endif
endfunction
