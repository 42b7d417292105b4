## check_outputs (name, args, v, i)
## Hold function NAME, with one output and with two, against V and I, and see
## that the chosen backend did the work.

function check_outputs (name, args, v, i)
  what = sprintf ("%s (%s %s", name, mat2str (size (args{1})), class (args{1}));
  for arg = args(2:end)
    what = [what ", " num2str(gather (arg{1})(1:min (end, 10))(:)')];
  endfor
  [observed_v, observed_i] = feval (name, args{:});
  assert_same (observed_i, i, ["the index of " what ")"]);
  assert_same (observed_v, v, ["the value of " what ")"]);
  assert_same (feval (name, args{:}), v, ["the lone value of " what ")"]);
  if (! isempty (v) && ! strcmp (gpuminmax ("last"), gpuminmax ("backend")))
    error ("%s) ran on the %s", what, gpuminmax ("last"));
  endif
endfunction
