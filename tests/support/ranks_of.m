## ranks = ranks_of (A, name, nanflag, method)
## A finite double for each element, so that the first lowest is the winner for
## NAME, "min" or "max".

function ranks = ranks_of (A, name, nanflag, method = "auto")
  if (ischar (A))
    A = double (A);
  endif
  missing = isnan (A(:));
  criteria = A(:);
  if (iscomplex (A) && strcmp (method, "real"))
    criteria = [real(A)(:), imag(A)(:)];
  elseif (iscomplex (A) || (isfloat (A) && strcmp (method, "abs")))
    criteria = [abs(A)(:), arg(with_angle_pi (real (A), imag (A)))(:)];
  elseif (isinteger (A) && strcmp (method, "abs"))
    negative = A(:) < 0;
    criteria = uint64 ([uint64(abs (A(:))) ...
                        + (negative & A(:) == intmin (class (A))), negative]);
  endif
  criteria(missing, :) = 0;
  [~, ~, ranks] = unique (criteria, "rows");
  ranks *= merge (strcmp (name, "min"), 1, -1);
  ranks(missing) = merge (strcmp (nanflag, "omitnan"), 1, -1) * (numel (A) + 1);
  ranks = reshape (ranks, size (A));
endfunction
