## A = cell_array (c)
## Random host data for a cell.  Cells of one class and size share their memory.

function A = cell_array (c)
  persistent pool pool_name;
  name = sprintf ("%s %d", c.type, nextpow2 (c.input_bytes));
  if (! strcmp (name, pool_name))
    pool = [];
    n = 2 ^ nextpow2 (prod (c.extents));
    ## A prime period, so that no two neighbouring slices are alike.
    block = rand (min (n, 4194301), 1);
    if (c.complex)
      block = cast (complex (block, rand (size (block))) * 2 - 1 - 1i,
                    c.type(2:end));
    elseif (any (strcmp (c.type, {"double", "single"})))
      block = cast (block, c.type);
    else
      block = cast (block * double (intmax (c.type)), c.type);
    endif
    pool = repmat (block, ceil (n / numel (block)), 1);
    pool_name = name;
  endif
  A = reshape (pool(1:prod (c.extents)), c.extents);
endfunction
