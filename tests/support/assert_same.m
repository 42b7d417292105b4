## assert_same (observed, expected, what)
## Fail, naming WHAT, unless two arrays have the same class, size and bits.

function assert_same (observed, expected, what = "result")
  if (! strcmp (form (observed), form (expected)))
    error ("%s is %s, not %s", what, form (observed), form (expected));
  endif
  k = find (any (bits (observed) != bits (expected), 1), 1);
  if (! isempty (k))
    error ("%s has %s at element %d, not %s", what,
           num2str (full (observed(k)), 17), k,
           num2str (full (expected(k)), 17));
  endif
endfunction

function text = form (x)
  text = [sprintf("%dx", size (x))(1:end-1), ...
          merge(issparse (x), " sparse", ""), ...
          merge(iscomplex (x), " complex ", " "), class(x)];
endfunction

function bytes = bits (x)
  if (iscomplex (x))
    bytes = [bits(real (x)); bits(imag (x))];
  elseif (islogical (x) || isempty (x))
    bytes = full (x(:))';
  else
    bytes = reshape (typecast (full (x(:)), "uint8"), [], numel (x));
  endif
endfunction
