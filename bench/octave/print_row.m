## print_row (format, name, values, ...)
## A line of the latest table, with a dash for each NaN.

function print_row (format, name, varargin)
  values = cellfun (@(x) {x(:)}, varargin);
  values = vertcat (values{:});
  disp (regexprep (sprintf (format, name, values), {"NaN%", "NaN"},
                   {"   -", "  -"}));
  names = print_heading ();
  for k = 1:numel (values)
    write_figure (names{1}, name, names{1 + k}, values(k));
  endfor
endfunction
