## on_backend (backend, cases, setting, value, ...)
## Call CASES under these settings with seeded random numbers, and then put
## everything back.  On the CPU, do so at each level of vector instructions.
## The threshold is 0, so that a gpudata of any size reaches the backend.

function on_backend (backend, cases, varargin)
  threshold = {"threshold", 0}(1:2 * any (strcmp (backend, {"cpu", "gpu"})));
  state = rand ("state");
  best = numel (__gpuminmax__ ("simd_levels", 1));
  unwind_protect
    for level = merge (strcmp (backend, "cpu"), 1, best):best
      [~] = __gpuminmax__ ("simd_levels", 1, level);
      rand ("state", level);
      with_settings (cases, "backend", backend, threshold{:}, varargin{:});
    endfor
  unwind_protect_cleanup
    [~] = __gpuminmax__ ("simd_levels", 1, best);
    rand ("state", state);
  end_unwind_protect
endfunction
