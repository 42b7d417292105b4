## The error for what a gpudata does not offer.

function refuse (what)
  error ("gpuminmax:gather-first",
         "gpudata: %s needs an ordinary array; call gather first", what);
endfunction
