## An ordinary array of the class that X holds.

function x = sample_of (x)
  if (isa (x, "gpudata"))
    x = __gpuminmax__ ("describe", 1, x);
  endif
endfunction
