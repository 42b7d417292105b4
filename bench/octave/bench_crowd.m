## bench_crowd ()
## One Octave for each core, all looping on 3e5 doubles at once: first with the
## builtin, and then with gpumin.

function bench_crowd ()
  code = sprintf ([
    'gpuminmax ("backend", "cpu"); x = rand (3e5, 1); gpumin (x);' ...
    'start = %f; pause (start - time ()); calls = [0 0];' ...
    'while (time () < start + 1) [v, i] = min (x); calls(1)++; end;' ...
    'while (time () < start + 2) [v, i] = gpumin (x); calls(2)++; end;' ...
    'disp (calls)'], time () + 1.5);
  crowd = arrayfun (@(~) popen (new_octave_command (code), "r"), 1:nproc ());
  calls = ...
    sum (cell2mat (arrayfun (@(octave) {str2num(fgetl (octave))}, crowd')), 1);
  arrayfun (@pclose, crowd);
  print_figure ("One Octave a core on 3e5 doubles, calls against the builtin's",
                calls(2) / calls(1), "%.2fx");
endfunction
