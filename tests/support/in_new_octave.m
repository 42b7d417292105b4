## output = in_new_octave (code, environment)
## What the `octave_command` prints.  It must succeed.

function output = in_new_octave (code, environment = "")
  [status, output] = system (octave_command (code, environment));
  if (status != 0)
    error ("Octave ended with status %d:\n%s", status, output);
  endif
endfunction
