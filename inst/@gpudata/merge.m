## A or B by MASK, computed when it is needed.

function G = merge (mask, a, b)
  if (isscalar (mask))
    G = {b, a}{1 + logical(mask)};
  elseif ((isscalar (a) || size_equal (a, mask))
          && (isscalar (b) || size_equal (b, mask)))
    G = __gpuminmax__ ("operate", 1, "merge", mask, a, b);
  else
    error ("gpuminmax:nonconformant",
           "merge: each value must be a scalar or have the mask's size");
  endif
endfunction
