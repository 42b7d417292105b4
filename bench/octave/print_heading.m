## print_heading (format, table, column, ...)
## names = print_heading ()
## Start a table, or return the names that it was started with.

function names = print_heading (format, varargin)
  persistent latest;
  if (nargin > 0)
    printf (["\n" format "\n"], varargin{:});
    latest = varargin;
  endif
  names = latest;
endfunction
