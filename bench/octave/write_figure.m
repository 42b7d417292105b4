## write_figure (table, row, column, value)
## Add a line to the file that the environment variable CSV names, if there is
## one.

function write_figure (table, row, column, value)
  if (! isempty (getenv ("CSV")) && ! isnan (value))
    file = fopen (getenv ("CSV"), "a");
    fprintf (file, '"%s","%s","%s",%.6g\n',
             strrep ({table, row, column}, '"', '""'){:}, value);
    fclose (file);
  endif
endfunction
