## on_backend (backend, cases, setting, value, ...)
## Call CASES under these settings with seeded random numbers, and then put
## everything back.

function on_backend (backend, cases, varargin)
  settings = struct ("backend", backend, varargin{:});
  for name = {"backend", "threshold", "device", "threads", "memory"}
    saved.(name{1}) = gpuminmax (name{1});
  endfor
  state = rand ("state");
  unwind_protect
    apply (settings);
    rand ("state", 1);
    cases ();
  unwind_protect_cleanup
    apply (saved);
    rand ("state", state);
  end_unwind_protect
endfunction

function apply (settings)
  for [value, name] = settings
    gpuminmax (name, value);
  endfor
endfunction
