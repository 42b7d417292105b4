## assert_as_array (f, A, G, ulps)
## Fail unless F (G) does what F (A) does: raise the same error, or give the
## same class, size and bits.  G is a gpudata of A.  With ULPS, floating-point
## results may differ by that many units in the last place of the largest.

function assert_as_array (f, A, G = gpudata (A), ulps = 0)
  [expected, expected_error] = outcome (f, A);
  [observed, observed_error] = outcome (f, G);
  try
    if (! strcmp (observed_error, expected_error))
      error ("the error is <%s>, not <%s>", observed_error, expected_error);
    endif
    ## A function of singles may give doubles.
    unit = merge (isa (A, "single"), "single", "double");
    compare (observed, expected, ulps * double (eps (unit)));
    assert_same (plain_nan (gather (G)), plain_nan (A), "the argument");
  catch failure
    error ("%s of %s %s%s: %s", func2str (f), mat2str (size (A)),
           merge (iscomplex (A), "complex ", ""), class (A), failure.message);
  end_try_catch
endfunction

function [result, message] = outcome (f, X)
  result = [];
  message = "";
  try
    result = f (X);
  catch failure
    message = [failure.identifier " " failure.message];
  end_try_catch
endfunction

function compare (observed, expected, tolerance)
  if (isstruct (expected))
    compare (struct2cell (observed), struct2cell (expected), tolerance);
  elseif (iscell (expected))
    assert (iscell (observed) && size_equal (observed, expected));
    for k = unique (round (linspace (1, numel (expected), 9)))
      if (k >= 1 && k <= numel (expected))
        compare (observed{k}, expected{k}, tolerance);
      endif
    endfor
  else
    ## Both what a gpudata says of itself and what it holds must be right.
    assert (strcmp (class (observed), class (expected))
            && size_equal (observed, expected)
            && iscomplex (observed) == iscomplex (expected),
            "the result says it is %s %s", mat2str (size (observed)),
            typeinfo (observed));
    observed = gather (observed);
    if (tolerance > 0 && isfloat (expected) && any (isfinite (expected(:))))
      assert (observed, expected,
              tolerance * max (abs (expected(isfinite (expected)))));
    else
      assert_same (plain_nan (observed), plain_nan (expected));
    endif
  endif
endfunction
