## output = run_python (script, args)
## What a script in ../peers prints.

function output = run_python (script, args)
  script = fullfile (fileparts (mfilename ("fullpath")), "..", "peers", script);
  [~, output] = system (strjoin ([{"python3 -B", ["'" script "'"]}, args]));
endfunction
