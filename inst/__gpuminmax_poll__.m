## -*- texinfo -*-
## @deftypefn {} {} __gpuminmax_poll__ ()
## Internal: any statement makes Octave deliver a pending Ctrl-C.
## @end deftypefn

function __gpuminmax_poll__ ()
  1;
endfunction

%!assert (evalc ("__gpuminmax_poll__ ()"), "")
