## output = run_kernels (program, jobs)
## What a program in ../cuda prints for these jobs.

function output = run_kernels (program, jobs)
  [status, output] = system (strjoin ([{["bench/cuda/" program]}, jobs]));
  if (status != 0)
    error ("bench/cuda/%s failed", program);
  endif
endfunction
