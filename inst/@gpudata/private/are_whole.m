## Whether X holds only whole numbers from LOWEST up.

function tf = are_whole (x, lowest)
  tf = isnumeric (x) && isreal (x) && all (x(:) >= lowest & x(:) == fix (x(:)));
endfunction
