## -*- texinfo -*-
## @deftypefn {} {} __gpuminmax_profile__ (@var{rows})
## Print the struct array of @code{gpuminmax ("profile")} as a table.
## @end deftypefn

function __gpuminmax_profile__ (rows)
  printf ("%9s %8s %11s %13s  %s\n", "seconds", "launches", "uploaded MB",
          "downloaded MB", "line, and what forced a download");
  for row = rows'(:, 1:numel (rows))
    [~, name, extension] = fileparts (row.file);
    place = merge (row.line > 0, sprintf ("%s:%d", [name extension], row.line),
                   "the prompt");
    printf ("%9.4f %8d %11.1f %13.1f  %s\n", row.seconds, row.launches,
            row.uploaded / 1e6, row.downloaded / 1e6,
            strtrim ([place "  " row.cause]));
  endfor
endfunction

%!test
%! rows = struct ("file", {"/a/100%d.m"; ""}, "line", {7; 0}, "seconds", 0.5,
%!                "launches", 2, "uploaded", 3e6, "downloaded", 0,
%!                "cause", {"sort"; ""});
%! assert (regexp (evalc ("__gpuminmax_profile__ (rows)"),
%!                 '0.5000 +2 +3.0 +0.0  100%d.m:7  sort\n.*the prompt\n$'));
