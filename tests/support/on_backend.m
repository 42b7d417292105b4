## on_backend (backend, cases, setting, value, ...)
## Call CASES under these settings with seeded random numbers, and then put
## everything back.  On the CPU, do so at each level of vector instructions.

function on_backend (backend, cases, varargin)
  settings = struct ("backend", backend, varargin{:});
  for name = {"backend", "threshold", "device", "threads", "memory"}
    saved.(name{1}) = gpuminmax (name{1});
  endfor
  state = rand ("state");
  best = numel (__gpuminmax__ ("vector_levels", 1));
  unwind_protect
    for level = merge (strcmp (backend, "cpu"), 1, best):best
      [~] = __gpuminmax__ ("vector_levels", 1, level);
      apply (settings);
      rand ("state", level);
      cases ();
    endfor
  unwind_protect_cleanup
    [~] = __gpuminmax__ ("vector_levels", 1, best);
    apply (saved);
    rand ("state", state);
  end_unwind_protect
endfunction

function apply (settings)
  for [value, name] = settings
    gpuminmax (name, value);
  endfor
endfunction
