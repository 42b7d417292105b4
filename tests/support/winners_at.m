## v = winners_at (A, places, fill)
## The elements of A at these linear indices, and FILL where one is 0.

function v = winners_at (A, places, fill = NaN)
  if (ischar (A))
    A = double (A);
  elseif (islogical (A))
    fill = abs (fill) > 0;
  endif
  choices = [cast(fill, class (A)); A(:)];
  v = reshape (choices(places + 1), size (places));
endfunction
