## Whether to run the tests that need a device.  Under GPUMINMAX_BACKEND=gpu
## they always run, so that a missing device fails them.

function expected = gpu_expected ()
  expected = (strcmpi (getenv ("GPUMINMAX_BACKEND"), "gpu")
              || gpuminmax ("available"));
endfunction
