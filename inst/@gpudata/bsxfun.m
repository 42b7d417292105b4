## F (A, B), for the functions that broadcast by themselves.

function G = bsxfun (f, a, b)
  if (is_function_handle (f))
    f = func2str (f);
  endif
  if (! any (strcmp (f,
                     {"plus", "minus", "times", "rdivide", "ldivide", ...
                      "power", "min", "max", "gpumin", "gpumax", "lt", "le", ...
                      "gt", "ge", "eq", "ne", "and", "or", "xor", "hypot"})))
    refuse ("bsxfun with this function");
  endif
  G = feval (f, a, b);
endfunction
