## check_groups (A, labels, dim, count, fill)
## Hold gpugroupmin or gpugroupmax against a plain loop over the groups.

function check_groups (A, labels, dim, count = [], fill = [])
  [name, nanflag] = any_order ();
  options = [{"Count", count}(! isempty (count) & [1 1]), ...
             {"Fill", fill}(! isempty (fill) & [1 1])];
  [a, l] = gather (A, labels);
  extents = size (a, 1:max (dim, ndims (a)));
  shape = [prod(extents(1:dim-1)), extents(dim), prod(extents(dim+1:end))];
  ranks = reshape (ranks_of (a, name, nanflag), shape);
  l = full (double (l(:)));
  extents(dim) = max ([0; count; l]);

  i = zeros (shape(1), extents(dim), shape(3));
  for group = unique (l(l > 0))'
    members = find (l == group);
    [~, k] = min (ranks(:, members, :), [], 2);
    i(:, group, :) = reshape (members(k), size (k));
  endfor
  places = (1:shape(1))' ...
           + shape(1) * (i - 1 + shape(2) * reshape (0:shape(3) - 1, 1, 1, []));
  v = winners_at (a, reshape (places .* (i > 0), extents), [fill, NaN](1));
  check_outputs (["gpugroup" name], [{A, labels, dim, nanflag}, options], v,
                 reshape (i, extents));
endfunction
