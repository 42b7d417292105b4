## limit_tiles (bytes)
## Set "memory", and limit the host's tiles to match, so that small arrays are
## cut into several tiles on both backends.

function limit_tiles (bytes)
  gpuminmax ("memory", bytes);
  __gpuminmax__ ("max_host_cost", 0, min (bytes, 2^30) / 2);
endfunction
