## mixed_calls (count)
## Make about COUNT calls of every function, on all sorts of arrays and on
## gpudata that come and go.  Many must end in an error, and each in the right
## one.

function mixed_calls (count)
  arrays = {rand(9, 4), int8(magic (5)), rand(3) + 1i, ["ab"; "cd"], ...
            sparse(magic (3)), eye(3), 1:10};
  ## A call, and its error on an ordinary array and on a gpudata.
  good = [every_call(), ...
          {@(X) gpumin (X, [], "linear"), @(X) gather (gpudata (X))}]';
  calls = [good, repmat({""}, numel (good), 2); {
    @(X) gpumin (X, X), "", ""
    @(X) gather (log (-1 - abs (double (X)))), "", "gpuminmax:domain"
    @(X) gpudata (X)(99), "gpuminmax:invalid-range", "gpuminmax:invalid-range"
    @(X) gpumink (X, -1), "gpuminmax:invalid-range", "gpuminmax:invalid-range"
    @(X) gpumin (X, [], "nonsense"), "gpuminmax:invalid-option", ...
      "gpuminmax:invalid-option"
    @(X) gpurangemin (X, 1, 99), "gpuminmax:invalid-range", ...
      "gpuminmax:invalid-range"
    @(X) gpumovmin ({X}, 2), "gpuminmax:wrong-type", "gpuminmax:wrong-type"
    @(X) gpubounds (X, "plus", ones (7)), "gpuminmax:nonconformant", ...
      "gpuminmax:nonconformant"}];
  for round = 1:count / (2 * numel (arrays) * rows (calls))
    for A = arrays
      places = {A{1}, gpudata(A{1})};
      for call = calls'
        expect_error (call{2}, call{1}, places{1});
        expect_error (call{3}, call{1}, places{2});
      endfor
    endfor
  endfor
endfunction
