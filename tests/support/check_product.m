## check_product (A, B, nanflag)
## Hold gpuminplus and gpumaxplus against a plain loop over the stock sums.

function check_product (A, B, nanflag = "omitnan")
  [a, b] = gather (A, B);
  [a, b] = deal (full (a), full (b));
  pages = repmat ({":"}, 1, max (ndims (a), ndims (b)) - 2);
  for twin = {"gpuminplus", @lt; "gpumaxplus", @gt}'
    [name, beats] = twin{:};
    C = a(:, 1, pages{:}) + b(1, :, pages{:});
    K = ones (size (C));
    for k = 2:columns (a)
      sums = a(:, k, pages{:}) + b(k, :, pages{:});
      if (strcmp (nanflag, "omitnan"))
        wins = beats (sums, C) | (isnan (C) & ! isnan (sums));
      else
        wins = beats (sums, C) | (isnan (sums) & ! isnan (C));
      endif
      C(wins) = sums(wins);
      K(wins) = k;
    endfor
    [observed, index] = feval (name, A, B, nanflag,
                               pick ({{}, {}, {"keep"}}){:});
    assert_same (plain_nan (gather (observed)), plain_nan (C), name);
    assert_same (gather (index), K, [name "'s index"]);
    assert_same (plain_nan (feval (name, A, B, nanflag)), plain_nan (C),
                 [name " alone"]);
  endfor
endfunction
