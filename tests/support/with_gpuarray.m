## with_gpuarray (cases)
## Call CASES with MATLAB's names turned on.

function with_gpuarray (cases)
  was_on = gpuminmax ("gpuArray", true);
  unwind_protect
    cases ();
  unwind_protect_cleanup
    gpuminmax ("gpuArray", was_on);
  end_unwind_protect
endfunction
