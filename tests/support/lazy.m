## G = lazy (A)
## A gpudata that equals A and has not been computed, even if it is small.

function G = lazy (A)
  if (numel (A) <= 1 || (iscomplex (A) && ! any (imag (A(:)))))
    G = gpudata (A);
    return;
  endif
  rest = repmat ({":"}, 1, ndims (A) - 1);
  copies = ceil (2^13 / numel (A));
  G = gpudata (repmat (A(end:-1:1, rest{:}), copies, 1));
  G = G(end:-1:1, rest{:})(1:rows (A), rest{:});
endfunction
