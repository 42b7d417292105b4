## The extents as COUNT indices see them.

function extents = folded (extents, count)
  extents(end+1:count) = 1;
  extents = [extents(1:count-1), prod(extents(count:end))];
endfunction
