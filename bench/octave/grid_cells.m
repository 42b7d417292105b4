## cells = grid_cells (bytes, filter)
## The cells of the benchmark on inputs of about BYTES, whose names match the
## regular expression FILTER.

function cells = grid_cells (bytes, filter)
  ## A negative number of rows, -k, stands for N/k.
  real_shapes = [-1 3 8 33 128 1001 16384 -8, 3 8 1001 16384 -8
                  1 1 1  1   1    1     1  1, 2 2    2     2  2];
  complex_shapes = [-1 1024 1024
                     1    1    2];
  cells = [];
  for [width, type] = struct ("double", 8, "single", 4, "int32", 4, "uint16", 2,
                              "uint8", 1, "cdouble", 16, "csingle", 8)
    for shape = {real_shapes, complex_shapes}{1 + (type(1) == "c")}
      cells = [cells, ...
               make_cell(type, width, bytes / width, shape(1), shape(2))];
    endfor
  endfor
  cells = cells(! cellfun (@isempty,
                           regexp ({cells.name}, filter, "emptymatch")));
endfunction

function c = make_cell (type, width, n, rows, dim)
  if (rows == -1)
    label = "vector";
  elseif (rows < 0)
    label = sprintf ("Nx%d dim%d", -rows, dim);
  else
    label = sprintf ("%dxN dim%d", rows, dim);
  endif
  rows = merge (rows < 0, n / -rows, rows);
  extents = [rows, floor(n / rows)];
  input_bytes = prod (extents) * width;
  output_bytes = extents(3 - dim) * (width + 8);
  c = struct ("name", [type " " label], "type", type, "complex", type(1) == "c",
              "extents", extents, "dim", dim, "input_bytes", input_bytes,
              "moved_bytes", input_bytes + output_bytes,
              "small_output", output_bytes < input_bytes / 100);
endfunction
