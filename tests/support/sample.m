## A = sample (type, extents, flavour)
## A random array of a type from `all_classes`.  The "spread" flavour has values
## from the whole of the class; "special" repeats a few awkward ones.

function A = sample (type, extents, flavour = "spread")
  n = prod (extents);
  if (strncmp (type, "complex", 7))
    A = complex (sample (type(9:end), extents, flavour),
                 sample (type(9:end), extents, flavour));
  elseif (strcmp (type, "logical"))
    A = rand (extents) < 0.5;
  elseif (strcmp (type, "char"))
    A = char (sample ("uint8", extents, flavour));
  elseif (strcmp (flavour, "special"))
    values = awkward_values (type);
    values = values(randperm (numel (values), randi (numel (values))));
    A = reshape (values(randi (numel (values), n, 1)), extents);
  elseif (any (strcmp (type, {"double", "single"})))
    A = cast ((rand (extents) - 0.5) .* 2 .^ (40 * rand (extents) - 20), type);
  else
    words = uint32 (floor (2^32 * rand (2 * ceil (n * sizeof (ones (1, type))
                                                  / 8) + 2, 1)));
    A = reshape (typecast (words, type)(1:n), extents);
  endif
endfunction

function values = awkward_values (type)
  if (any (strcmp (type, {"double", "single"})))
    values = [0, 1, Inf, NaN, realmax(type), realmin(type), ...
              eps(zeros (1, type))];
    values = [values, -values, NA(type)];
  else
    values = [intmin(type) + [0 1], -1, 0, 1, intmax(type) - [1 0]];
  endif
endfunction
