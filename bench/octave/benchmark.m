## octave benchmark.m FILTER MODE, from the build folder: `make bench` runs it.
## doc/performance.md describes the method.

addpath (fileparts (mfilename ("fullpath")), fullfile (pwd (), "bench", "octave"));
[filter, mode] = argv (){:};
modes = {"kernels", "gpu", "cpu", "expressions", "scans", "pairs", "groups", "filters", "sizes", "jobs"};
if (! any (strcmp (mode, [{""}, modes])))
  error ("MODE must be empty or one of %s", strjoin (modes, ", "));
elseif (isempty (grid_cells (2^30, filter)))
  error ('no cell matches "%s"; they have names like "uint8 8xN dim1"', filter);
endif
wanted = @(part) isempty (mode) || strcmp (mode, part);

started = tic ();
rand ("state", 1);
printf ("gpuminmax %s, Octave %s, %d threads\n", gpuminmax ("version"), version (),
        gpuminmax ("threads"));
if (! gpuminmax ("available"))
  printf ("The GPU's parts are skipped: %s\n", gpuminmax ("reason"));
elseif (strcmp (mode, "kernels"))
  bench_kernels (filter, false);
  if (isempty (filter))
    bench_expressions (false);
    bench_scan_kernels (false);
    bench_pairs (false);
    bench_groups (false);
    bench_filters (false);
  endif
elseif (wanted ("gpu"))
  link_rate = bench_kernels (filter, true);
  bench_calls (filter, link_rate);
  bench_resident (link_rate);
  bench_value_iteration ("gpu");
  bench_memory ("gpu");
endif
if (wanted ("cpu"))
  bench_cpu (filter);
  bench_value_iteration ("cpu");
  bench_memory ("cpu");
  bench_crowd ();
endif
if (wanted ("expressions") && isempty (filter))
  if (gpuminmax ("available"))
    bench_expressions (true);
  endif
  bench_operators ();
endif
if (wanted ("scans") && isempty (filter))
  if (gpuminmax ("available"))
    bench_scan_kernels (true);
  endif
  bench_scan_calls ();
endif
if (wanted ("pairs") && isempty (filter))
  if (gpuminmax ("available"))
    bench_pairs (true);
  endif
  bench_flat_index ();
endif
for part = {"groups", "filters"}
  if (wanted (part{1}) && isempty (filter))
    if (gpuminmax ("available"))
      feval (["bench_" part{1}], true);
    endif
    bench_against_stock (part{1});
  endif
endfor
if (wanted ("sizes"))
  bench_sizes ();
endif
if (wanted ("jobs") && isempty (filter))
  bench_jobs ();
endif
printf ("\nThe benchmark took %.0f s.\n", toc (started));
