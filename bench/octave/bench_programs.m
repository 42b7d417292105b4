## bench_programs (pattern, scale)
## Time the programs in ../programs whose names match PATTERN, uploads included:
## in stock Octave, and with one array wrapped in gpudata.  The leads also go to
## programs.txt, which programs.gp plots.

function bench_programs (pattern = ".", scale = 1)
  folder = fullfile (fileparts (mfilename ("fullpath")), "..", "programs");
  print_heading ("%-22s %9s | %8s %8s | %8s %8s", "programs, ms", "stock",
                 "cpu", "cpu lead", "gpu", "gpu lead");
  plotted = fopen ("programs.txt", "w");
  for file = glob (fullfile (folder, "*.m"))'
    [~, name] = fileparts (file{1});
    if (isempty (regexp (name, pattern, "once")))
      continue;
    endif
    stock = run_alone (name, scale, "@(x) x", "cpu");
    ours = NaN (1, 2);
    for k = 1:1 + gpuminmax ("available")
      wrapped = run_alone (name, scale, "@gpudata", {"cpu", "auto"}{k});
      assert (wrapped.out, stock.out, -1e-12);
      ours(k) = wrapped.seconds;
    endfor
    print_row ("%-22s %9.0f | %8.1f %8.2f | %8.1f %8.2f", name,
               1e3 * stock.seconds, [1e3 * ours; stock.seconds ./ ours]);
    fprintf (plotted, "%s %g %g\n", name, stock.seconds ./ ours);
  endfor
  fclose (plotted);
endfunction

## In a process of its own, since what ran before changes the cost of Octave's
## allocations.  A small run first starts CUDA and reads the M-files.
function result = run_alone (name, scale, wrap, backend)
  file = tempname ();
  code = sprintf (["wrap = %s; wrap (ones (99)) + 1; %s (wrap, 0.05);" ...
                   "[out, seconds] = %s (wrap, %g);" ...
                   "save -binary %s out seconds"],
                  wrap, name, name, scale, file);
  status = system (["GPUMINMAX_BACKEND=" backend " " ...
                    new_octave_command(code)]);
  assert (status == 0, "%s failed", name);
  result = load (file);
  delete (file);
endfunction
