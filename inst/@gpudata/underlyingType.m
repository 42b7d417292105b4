## The class of its values.

function name = underlyingType (G)
  name = class (__gpuminmax__ ("describe", 1, G));
endfunction
