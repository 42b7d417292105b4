## check_nearest (X, Q, k, distance)
## Hold gpuknnsearch against a plain loop over the direct formula.

function check_nearest (X, Q, k = 1, distance = "euclidean")
  keep = pick ({{}, {}, {"keep"}});
  [i, d] = gpuknnsearch (X, Q, "K", k, "Distance", distance, keep{:});
  [X, Q] = gather (X, Q);
  result = merge (isa (X, "single") || isa (Q, "single"), "single", "double");
  fits_single = @(A) isa (A, "single") || sizeof (zeros (1, class (A))) < 4;
  type = merge (fits_single (X) && fits_single (Q), result, "double");
  [X, Q] = deal (cast (full (X), type), cast (full (Q), type));
  sums = zeros (rows (Q), rows (X), type);
  for c = 1:columns (X)
    gaps = abs (Q(:, c) - X(:, c)');
    if (strcmp (distance, "cityblock"))
      sums += gaps;
    elseif (strcmp (distance, "chebychev"))
      sums = merge (gaps > sums | isnan (gaps), gaps, sums);
    else
      sums += gaps .* gaps;
    endif
  endfor
  ## Octave's sort is stable, but for its NaNs.
  [sums, order] = sort (sums, 2);
  for q = find (any (isnan (sums), 2))'
    order(q, isnan (sums(q, :))) = sort (order(q, isnan (sums(q, :))));
  endfor
  ranks = 1:min (k, rows (X));
  assert_same (gather (i), order(:, ranks), "i");
  root = merge (strcmp (distance, "euclidean"), @sqrt, @uplus);
  assert_same (plain_nan (gather (d)),
               plain_nan (cast (root (sums(:, ranks)), result)), "d");
endfunction
