## check (A, dims, option, ...)
## Hold gpumin and gpumax, with one output and with two, against the reference,
## and see that the chosen backend did the work.

function check (A, dims, varargin)
  for name = {"min", "max"}
    f = ["gpu" name{1}];
    what = sprintf ("%s (%s %s, [], %s%s)", f, mat2str (size (A)), class (A),
                    num2str (dims), sprintf (" %s", varargin{:}));
    [v, i] = reference (name{1}, A, dims, varargin{:});
    [gv, gi] = feval (f, A, [], dims, varargin{:});
    assert_same (gi, i, ["the index of " what]);
    assert_same (gv, v, ["the value of " what]);
    assert_same (feval (f, A, [], dims, varargin{:}), v, ["the lone value of " what]);
    if (! isempty (A) && ! strcmp (gpuminmax ("last"), gpuminmax ("backend")))
      error ("%s ran on the %s", what, gpuminmax ("last"));
    endif
  endfor
endfunction
