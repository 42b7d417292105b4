## imag (X), computed when it is needed.

function G = imag (x)
  G = __gpuminmax__ ("operate", 1, "imag", x);
endfunction
