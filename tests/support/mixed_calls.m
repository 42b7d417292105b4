## mixed_calls (count)
## Make about COUNT calls of every function, on all sorts of arrays and on gpudata
## that come and go, many of which end in errors.

function mixed_calls (count)
  arrays = {rand(9, 4), int8(magic (5)), rand(3) + 1i, ["ab"; "cd"], sparse(magic (3)), ...
            eye(3), 1:10};
  calls = [every_call(), {@gather, @(X) gpumin (X, [], "linear"), @(X) gpumin (X, X), ...
                          @(X) gpumink (X, -1), @(X) gpumin (X, [], "nonsense"), ...
                          @(X) gpurangemin (X, 1, 99), @(X) gpumovmin ({X}, 2), ...
                          @(X) gpubounds (X, "plus", ones (7))}];
  for round = 1:count / (2 * numel (arrays) * numel (calls))
    for A = arrays
      for X = {A{1}, gpudata(A{1})}
        for call = calls
          try
            call{1} (X{1});
          end_try_catch
        endfor
      endfor
    endfor
  endfor
endfunction
