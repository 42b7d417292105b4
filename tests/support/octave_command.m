## command = octave_command (code, environment)
## A shell command that runs CODE in another Octave, with this package and these
## helpers.  ENVIRONMENT holds assignments.  Five minutes count as a hang.

function command = octave_command (code, environment)
  quoted = @(text) ["'" strrep(text, "'", "'\\''") "'"];
  folders = cellfun (@(name) {fileparts(which (name))},
                     {"gpumin", "__gpuminmax__", "octave_command"});
  command = sprintf (
    ["%s timeout -s KILL 300 %s --no-history --norc --quiet -p %s " ...
     "--eval %s 2>&1"],
    environment, quoted (fullfile (OCTAVE_EXEC_HOME (), "bin", "octave-cli")),
    quoted (strjoin (folders, pathsep ())), quoted (code));
endfunction
