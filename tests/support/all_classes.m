## The name of every class that can be reduced, as `sample` takes them.

function names = all_classes ()
  names = {"double", "single", "int8", "int16", "int32", "int64", "uint8", ...
           "uint16", "uint32", "uint64", "logical", "char", ...
           "complex double", "complex single"};
endfunction
