## An ordinary array, which Octave needs for `if (G)`.

function tf = logical (G)
  tf = gather (__gpuminmax__ ("operate", 1, "logical", G));
endfunction
