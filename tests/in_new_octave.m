## output = in_new_octave (code, environment)
## Run CODE in another Octave that has this package, and return what it prints.
## ENVIRONMENT holds assignments for the shell.  A minute's delay is a failure.

function output = in_new_octave (code, environment = "")
  quoted = @(text) ["'" strrep(text, "'", "'\\''") "'"];
  folder = @(name) quoted (fileparts (which (name)));
  octave = fullfile (OCTAVE_EXEC_HOME (), "bin", "octave-cli");
  [status, output] = system (sprintf (
    "%s timeout -s KILL 60 %s --no-history --norc --quiet -p %s -p %s --eval %s 2>&1",
    environment, quoted (octave), folder ("gpumin"), folder ("__gpuminmax__"),
    quoted (code)));
  if (status != 0)
    error ("Octave ended with status %d:\n%s", status, output);
  endif
endfunction
