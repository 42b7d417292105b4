## work = work_done (f)
## Call F, and count the tasks that it ran ("cpu_tasks" and "gpu_tasks") and
## the bytes that crossed the link ("uploaded" and "downloaded").

function work = work_done (f)
  before = __gpuminmax__ ("counters", 1);
  f ();
  for [count, name] = __gpuminmax__ ("counters", 1)
    work.(name) = count - before.(name);
  endfor
endfunction
