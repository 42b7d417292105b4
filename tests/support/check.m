## check (A, dims, option, ...)
## Hold gpumin, gpumax and gpubounds, with few outputs and with all, against the
## reference, and see that the chosen backend did the work.

function check (A, dims, varargin)
  words = varargin(cellfun (@(x) ischar (x) && isrow (x), varargin));
  what = sprintf ("(%s %s, %s%s)", mat2str (size (A)), class (A),
                  num2str (dims), sprintf (" %s", words{:}));
  [lo, ilo, terms] = reference ("min", A, dims, varargin{:});
  [hi, ihi] = reference ("max", A, dims, varargin{:});
  computed = any (ismember (words, {"plus", "minus", "transform"}));

  ## A function, its arguments, its outputs, and how many to ask for.
  for call = {"gpumin", {[]}, {lo, ilo}, 1:2; "gpumax", {[]}, {hi, ihi}, 1:2
              "gpubounds", {}, {lo, hi, ilo, ihi}, [2 5]}'
    [name, filler, expected, counts] = call{:};
    for count = counts
      observed = cell (1, count);
      [observed{:}] = feval (name, A, filler{:}, dims, varargin{:});
      for k = 1:min (count, numel (expected))
        if (computed)
          [observed{k}, expected{k}] = deal (plain_nan (observed{k}),
                                             plain_nan (expected{k}));
        endif
        assert_same (observed{k}, expected{k},
                     sprintf ("output %d of %d of %s %s", k, count, name,
                              what));
      endfor
      if (! isempty (lo)
          && ! strcmp (gpuminmax ("last"), gpuminmax ("backend")))
        error ("%s %s ran on the %s", name, what, gpuminmax ("last"));
      endif
    endfor
  endfor

  assert (size_equal (observed{5}, lo) && isa (observed{5}, "double"));
  if (! all (total_agrees (observed{5}, terms)))
    error ("the total of gpubounds %s is wrong", what);
  endif
endfunction
