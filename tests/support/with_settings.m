## with_settings (cases, setting, value, ...)
## Call CASES under these settings of gpuminmax, and then put them back.

function with_settings (cases, varargin)
  for name = {"backend", "threshold", "device", "threads", "memory"}
    saved.(name{1}) = gpuminmax (name{1});
  endfor
  unwind_protect
    apply (struct (varargin{:}));
    cases ();
  unwind_protect_cleanup
    apply (saved);
  end_unwind_protect
endfunction

function apply (settings)
  for [value, name] = settings
    gpuminmax (name, value);
  endfor
  limit_tiles (gpuminmax ("memory"));
endfunction
