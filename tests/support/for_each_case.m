## for_each_case (count, one_case)
## Call ONE_CASE, each time with another seed, and name the seed of one that
## fails.  GPUMINMAX_CASES replaces COUNT, and GPUMINMAX_SEED is the first seed.

function for_each_case (count, one_case)
  first = setting ("GPUMINMAX_SEED", randi (1e9));
  for seed = first + (0:setting ("GPUMINMAX_CASES", count) - 1)
    rand ("state", seed);
    try
      one_case ();
    catch failure
      error ("with GPUMINMAX_SEED=%d: %s", seed, failure.message);
    end_try_catch
  endfor
endfunction

function value = setting (variable, default)
  value = str2double (getenv (variable));
  value(isnan (value)) = default;
endfunction
