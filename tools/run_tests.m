## octave run_tests.m FILE...
## Run the test blocks of the files, and fail if any does.

blocks = failed = 0;
for file = argv ()'
  if (! isempty (regexp (fileread (file{1}), "^%!", "once", "lineanchors")))
    started = tic ();
    log = ...
      evalc ('[ok, ran, ~, ~, ~, skips] = test (file{1}, "quiet", stdout);');
    log = regexprep (log, "\\*{5} testif[^*]*?----- skipped[^\n]*\n*", "");
    ## A broken %!function or %!shared block shows only in the log.
    failures = max (ran - ok, ! isempty (strfind (log, "!!!!! ")));
    [~, name] = fileparts (file{1});
    printf ("%-22s %3d of %3d, %2d skipped %6.1f s\n%s", name, ok, ran, skips,
            toc (started), merge (failures > 0, log, ""));
    blocks += ran + skips;
    failed += failures;
  endif
endfor
exit (failed > 0 || blocks == 0);
