## octave run_tests.m FOLDER...
## Run the test blocks of every file in the folders, and fail if any does.

folders = cellfun (@make_absolute_filename, argv (), "UniformOutput", false);
addpath (folders{:});
passed = failed = skipped = 0;
for file = glob ([strcat(folders, "/*.m"); strcat(folders, "/*-tst")])'
  if (! isempty (regexp (fileread (file{1}), "^%!", "once", "lineanchors")))
    started = tic ();
    log = evalc ('[ok, ran, ~, ~, ~, skips] = test (file{1}, "quiet", stdout);');
    log = regexprep (log, "\\*{5} testif[^*]*?----- skipped[^\n]*\n*", "");
    ## A broken %!function or %!shared block shows only in the log.
    failures = max (ran - ok, ! isempty (strfind (log, "!!!!! ")));
    [~, name] = fileparts (file{1});
    printf ("%-22s %3d of %3d, %2d skipped %6.1f s\n%s", name, ok, ran, skips,
            toc (started), merge (failures > 0, log, ""));
    passed += ok;
    failed += failures;
    skipped += skips;
  endif
endfor
printf ("%d passed, %d failed, %d skipped\n", passed, failed, skipped);
exit (failed > 0 || passed == 0);
