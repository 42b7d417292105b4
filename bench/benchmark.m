## octave benchmark.m FILTER MODE, from the build folder: `make bench` runs it.
## doc/performance.md describes the method.

addpath (fileparts (mfilename ("fullpath")));
[filter, mode] = argv (){:};
if (! any (strcmp (mode, {"", "kernels"})))
  error ('MODE must be empty or "kernels"');
elseif (isempty (grid_cells (2^30, filter)))
  error ('no cell matches "%s"; they have names like "uint8 8xN dim1"', filter);
elseif (! gpuminmax ("available"))
  error ("the benchmark needs a card, but %s", gpuminmax ("reason"));
endif

started = tic ();
rand ("state", 1);
printf ("gpuminmax %s, Octave %s, %d threads\n", gpuminmax ("version"), version (),
        gpuminmax ("threads"));
link_rate = bench_kernels (filter, isempty (mode));
if (isempty (mode))
  bench_calls (filter, link_rate);
  bench_memory ("gpu");
endif
printf ("\nThe benchmark took %.0f s.\n", toc (started));
