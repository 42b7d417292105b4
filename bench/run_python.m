## output = run_python (script, args)
## What a script in this folder prints.

function output = run_python (script, args)
  script = fullfile (fileparts (mfilename ("fullpath")), script);
  [~, output] = system (strjoin ([{"python3 -B", ["'" script "'"]}, args]));
endfunction
