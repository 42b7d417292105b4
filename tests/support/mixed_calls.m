## mixed_calls (count)
## Make about COUNT calls of every function, on all sorts of arrays and on
## gpudata that come and go.  Many must end in an error, and each in the right
## one.

function mixed_calls (count)
  arrays = {rand(9, 4), int8(magic (5)), rand(3) + 1i, ["ab"; "cd"], ...
            sparse(magic (3)), eye(3), 1:10};
  ## A call, and its error.
  good = [every_call(), ...
          {@(X) gpumin (X, [], "linear"), @(X) gather (gpudata (X)), ...
           @(X) gpumin (X, X), @(X) gather (log (-1 - abs (double (X)))), ...
           @assigned}]';
  calls = [good, repmat({""}, numel (good), 1); {
    @(X) gpudata (X)(99), "Octave:index-out-of-bounds"
    @(X) X + ones (7), "Octave:nonconformant-args"
    @(X) gpumink (X, -1), "gpuminmax:invalid-range"
    @(X) gpumin (X, [], "nonsense"), "gpuminmax:invalid-option"
    @(X) gpurangemin (X, 1, 99), "gpuminmax:invalid-range"
    @(X) gpumovmin ({X}, 2), "gpuminmax:wrong-type"
    @(X) gpubounds (X, "plus", ones (7)), "gpuminmax:nonconformant"}];
  for round = 1:count / (2 * numel (arrays) * rows (calls))
    for A = arrays
      G = gpudata (A{1});
      for call = calls'
        expect_error (call{2}, call{1}, A{1});
        expect_error (call{2}, call{1}, G);
      endfor
    endfor
  endfor
endfunction

function X = assigned (X)
  X = X + 0;
  X(2) = 1;
  X(X == 1) = 3;
  X(1, :) = sum (X(:));
endfunction
