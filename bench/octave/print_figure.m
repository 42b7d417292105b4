## print_figure (measure, value, format)
## A figure that is in no table.  FORMAT ends with its unit.

function print_figure (measure, value, format)
  printf (["%-66s " format "\n"], measure, value);
  write_figure ("", measure, sprintf (regexprep (format, '^%[.\d]*f ?', "")),
                value);
endfunction
