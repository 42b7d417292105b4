## command = new_octave_command (code)
## A shell command that runs CODE in another Octave, with the package and the
## benchmarks on its path.  CODE must have no single quote.

function command = new_octave_command (code)
  here = fileparts (mfilename ("fullpath"));
  folders = {here, fullfile(here, "..", "programs"), ...
             fileparts(which ("gpudata")), fileparts(which ("__gpuminmax__"))};
  command = sprintf ("'%s' --no-history --norc --quiet -p '%s' --eval '%s'",
                     fullfile (OCTAVE_EXEC_HOME (), "bin", "octave-cli"),
                     strjoin (folders, pathsep ()), code);
endfunction
