## ranks = ranks_of (A, name, nanflag)
## A finite double for each element, so that the first lowest is the winner for NAME,
## "min" or "max".

function ranks = ranks_of (A, name, nanflag)
  if (ischar (A))
    A = double (A);
  endif
  missing = isnan (A(:));
  criteria = A(:);
  if (iscomplex (A))
    angle = arg (A)(:);
    angle(angle == -pi) = pi;
    criteria = [abs(A)(:), angle];
  endif
  criteria(missing, :) = 0;
  [~, ~, ranks] = unique (criteria, "rows");
  ranks *= merge (strcmp (name, "min"), 1, -1);
  ranks(missing) = merge (strcmp (nanflag, "omitnan"), 1, -1) * (numel (A) + 1);
  ranks = reshape (ranks, size (A));
endfunction
