## Whether the host has this much memory to spare.

function enough = has_gib (gib)
  enough = memory ().ram_available_all_arrays > gib * 2^30;
endfunction
