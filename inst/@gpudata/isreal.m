## Whether its values are real.

function tf = isreal (G)
  tf = isreal (__gpuminmax__ ("describe", 1, G));
endfunction
