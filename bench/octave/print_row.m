## print_row (format, ...)
## A line of a table, with a dash for each NaN.

function print_row (format, varargin)
  disp (regexprep (sprintf (format, varargin{:}), {"NaN%", "NaN"}, {"   -", "  -"}));
endfunction
