## [v, i, terms] = reference (name, A, dims, option, ...)
## What gpumin or gpumax must return, from the builtin NAME, "min" or "max", and
## the terms of gpubounds' totals, in columns.  DIMS is a vector of dimensions
## or "all", and the options are in lower case.

function [v, i, terms] = reference (name, A, dims, varargin)
  A = gather (A);
  words = varargin;
  words(! cellfun (@(x) ischar (x) && isrow (x), words)) = {""};
  for k = find (strcmp (words, "plus") | strcmp (words, "minus"))(:)'
    A = feval (varargin{k}, A, gather (varargin{k+1}));
  endfor
  for k = find (strcmp (words, "transform"))(:)'
    if (strcmp (varargin{k+1}, "abs"))
      A = abs (A);
    else
      A = real (A) .* real (A) + imag (A) .* imag (A);
    endif
    words{k+1} = "";
  endfor
  given = @(word) any (strcmp (words, word));
  if (ischar (A))
    A = double (A);
  endif
  if (ischar (dims))
    dims = 1:ndims (A);
  endif
  reduced = ismember (1:ndims (A), dims);
  extents = size (A);
  extents(reduced) = 1;
  extents(find (reduced, 1)) = all (size (A)(reduced));
  if (isempty (A))
    v = reshape (A([]), extents);
    i = zeros (extents);
    terms = zeros (1, numel (i));
    return;
  endif

  ## One slice to a column.  The parts of complex numbers travel apart, or
  ## Octave would make real whatever it can.
  columns = @(X) reshape (permute (X, [find(reduced), find(! reduced)]), [],
                          prod (extents));
  re = columns (real (A));
  im = columns (imag (A));
  missing = isnan (re) | isnan (im);
  if (nargout > 2)
    terms = complex (double (re), double (im));
    terms(missing & ! given ("includenan")) = 0;
  endif
  if (any (missing(:)))
    re(missing) = im(missing) = NaN;    # the builtin mishandles Inf + NaN*i
  endif

  if (iscomplex (A) && given ("real"))
    i = by_two_keys (name, re, im);
  elseif (iscomplex (A) || (isfloat (A) && given ("abs")))
    [~, i] = feval (name, with_angle_pi (re, im), [], 1);
  elseif (isinteger (A) && given ("abs"))
    magnitude = uint64 (abs (re));
    magnitude += uint64 (re < 0 & re == intmin (class (re)));
    i = by_two_keys (name, magnitude, double (re < 0));
  else
    [~, i] = feval (name, re, [], 1);
  endif
  if (given ("includenan"))
    [found, first] = max (missing, [], 1);
    i(found) = first(found);
  endif

  places = columns (reshape (1:numel (A), size (A)));
  places = reshape (places(i + rows (places) * (0:numel (i)-1)), extents);
  v = reshape (A(places), extents);
  i = merge (given ("linear"), places, reshape (i, extents));
endfunction

function i = by_two_keys (name, first, second)
  second(first != feval (name, first, [], 1)) = NaN;
  [~, i] = feval (name, second, [], 1);
endfunction
