## sweep (calls, sizes, ulps)
## Hold calls of a gpudata against the same calls of its array: for each class,
## each of SIZES ("small" and "large"), stored and lazy.  CALLS is a cell of
## functions of one array.  Each such case takes one of them at random, or as
## many as GPUMINMAX_CASES says.  ULPS is as for assert_as_array.

function sweep (calls, sizes = {"small", "large"}, ulps = 0)
  warnings = warning ();
  restore = onCleanup (@() warning (warnings));
  warning ("off", "all");
  count = min (max (str2double (getenv ("GPUMINMAX_CASES")), 1), numel (calls));
  for type = all_classes ()
    for size_name = sizes
      for wrap = {@gpudata, @lazy}
        for call = calls(randperm (numel (calls), count))
          A = moderate (type{1}, random_extents (size_name{1}));
          assert_as_array (call{1}, A, wrap{1} (A), ulps);
        endfor
      endfor
    endfor
  endfor
endfunction

function extents = random_extents (size_name)
  if (strcmp (size_name, "small"))
    extents = pick ({[4 4], [4 4], [1 5], [5 1], [3 2 2], [0 3], [1 1]});
  else
    extents = pick ({[91 91], [91 91], [1 8200], [8200 1], [30 20 14]});
  endif
endfunction

## Numbers that most functions accept, with many ties.
function A = moderate (type, extents)
  A = floor (5 * rand (extents));
  A = pick ({A + 1, A, (A - 2) / 4});
  if (strncmp (type, "complex", 7))
    A = cast (A + 1i * (rand (extents) < 0.5), type(9:end));
  elseif (strcmp (type, "char"))
    A = char (round (A) + "1");
  else
    A = cast (A, type);
  endif
  if (isfloat (A) && isreal (A) && rand () < 0.25)
    A(rand (extents) < 0.1) = pick ({NaN, Inf, -Inf});
  endif
endfunction
