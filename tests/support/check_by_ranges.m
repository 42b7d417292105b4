## check_by_ranges (form, A, args, first, last, dim)
## Hold one twin of the function that FORM names, such as "gpucum%s", against
## the reference for the ranges first(q):last(q).

function check_by_ranges (form, A, args, first, last, dim)
  [name, nanflag] = any_order ();
  [v, i] = range_reference (name, A, first, last, dim, nanflag);
  check_outputs (sprintf (form, name), [{anywhere(A)}, args, {nanflag}], v, i);
endfunction
