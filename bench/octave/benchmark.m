## octave benchmark.m FILTER MODE, from the build folder: `make bench` runs it.
## doc/performance.md describes the method.

addpath (fileparts (mfilename ("fullpath")),
         fullfile (pwd (), "bench", "octave"));
[filter, mode] = argv (){:};

## A filter names cells of the first of these alone.
kernels = {@() bench_kernels(filter, false), @() bench_expressions(false), ...
           @() bench_scan_kernels(false), @() bench_pairs(false), ...
           @() bench_groups(false), @() bench_filters(false)};
kernels = kernels(1:merge (isempty (filter), numel (kernels), 1));

## The steps of each part: those that need a card, and those that do not.
parts = {
  "reductions", {@() bench_kernels(filter, true)}, {}
  "calls", {@() bench_calls(filter), @bench_resident, ...
            @() bench_value_iteration("gpu"), @() bench_memory("gpu")}, {}
  "cpu", {}, {@() bench_cpu(filter), @() bench_value_iteration("cpu"), ...
              @() bench_memory("cpu"), @bench_crowd}
  "expressions", {@() bench_expressions(true), @bench_ulps}, ...
                 {@bench_overhead, @bench_operators}
  "scans", {@() bench_scan_kernels(true)}, {@bench_scan_calls}
  "pairs", {@() bench_pairs(true), @bench_distances}, {@bench_flat_index}
  "groups", {@() bench_groups(true)}, {@() bench_against_stock("groups")}
  "filters", {@() bench_filters(true)}, {@() bench_against_stock("filters")}
  "statements", {@bench_statements}, {}
  "gpuarray", {}, {@bench_gpuarray}
  "sizes", {}, {@bench_sizes}
  "fastest", {@bench_fastest}, {}
  "jobs", {}, {@bench_jobs}
  "programs", {}, {@bench_programs}
  "kernels", kernels, {}};

if (isempty (grid_cells (2^30, filter)))
  error ('no cell matches "%s"; they have names like "uint8 8xN dim1"', filter);
elseif (! isempty (mode))
  wanted = strsplit (mode, ",");
elseif (! isempty (filter))
  wanted = {"reductions", "calls", "cpu"};
else
  wanted = parts(1:end-1, 1);
endif
if (! all (ismember (wanted, parts(:, 1))))
  error ("MODE must be a list from %s", strjoin (parts(:, 1), ","));
endif
if (! isempty (getenv ("CSV")))
  [file, cause] = fopen (getenv ("CSV"), "w");
  assert (file >= 0, "cannot write %s: %s", getenv ("CSV"), cause);
  fputs (file, "table,row,column,value\n");
  fclose (file);
endif

printf ("gpuminmax %s, Octave %s, %d threads, %s\n", gpuminmax ("version"),
        version (), gpuminmax ("threads"),
        merge (gpuminmax ("available"), gpuminmax ("name"),
               ["no GPU: " gpuminmax("reason")]));
for part = parts(ismember (parts(:, 1), wanted), :)'
  [name, on_card, anywhere] = part{:};
  started = tic ();
  rand ("state", 1);
  cellfun (@feval, [on_card(1:end * gpuminmax ("available")), anywhere]);
  printf ("\nThe part \"%s\" took %.0f s.\n", name, toc (started));
endfor
