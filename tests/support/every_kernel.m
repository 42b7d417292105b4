## every_kernel ()
## Launch every kernel on small arrays of odd sizes, for `make check-kernels`.

function every_kernel ()
  gpuminmax ("backend", "gpu");
  for type = {"uint8", "int16", "int32", "int64", "single", "double", ...
              "complex single", "complex double"}
    ## Fresh work space lets initcheck see what this class leaves unwritten.
    gpuminmax ("reset");
    gpuminmax ("backend", "gpu");
    ## Pages, columns, strips and panels, whole and in parts.
    for extents = {[1 3 301], [1 8 99], [1 16 99], [3 5 41], [1 1001 3], ...
                   [1 33 301], [1 140001], [9001 3], [65 401], [3 50001], ...
                   [1024 90]}
      reductions (sample (type{1}, extents{1}));
    endfor
    for extents = {[1 9001], [9 131]}
      scans (sample (type{1}, extents{1}));
    endfor
    expressions (sample (type{1}, [301 37]));
    groups_and_windows (sample (type{1}, [301 37]));
    assignments (sample (type{1}, [3001 37]));
    [~, ~] = gpucummin (sample (type{1}, [1 3000]), "reverse");
    [~, ~] = gpucummin (sample (type{1}, [131 401]), 2);
    [~, ~] = gpucummin (sample (type{1}, [9 10001]), 2);
    [~, ~] = gpumink (sample (type{1}, [1 60001]), 300);
    [~, ~] = gpuminfilt (sample (type{1}, [2101 3]), [70 2]);
    [~, ~] = gpumintable (sample (type{1}, [301 2]));
    [~, ~] = gpumintable (sample (type{1}, [21 3]));
    gpumintable (sample (type{1}, [21 3]));
    gpuminmax ("memory", 2^20);
    [~, ~] = gpucummin (sample (type{1}, [1 110000]));
    gpugroupmin (sample (type{1}, [1 210000]), randi (9, 1, 210000));
    [~, ~] = gpuminfilt (sample (type{1}, [9001 21]), [3 9]);
  endfor
  for type = {"single", "double"}
    gpuminmax ("reset");
    gpuminmax ("backend", "gpu");
    pairs (type{1});
    sums (type{1});
  endfor
  assert (gpuminmax ("last"), "gpu");
endfunction

function reductions (A)
  variants = {{}};
  if (isfloat (A) && numel (A) < 1e5)
    variants(2:4) = {{"Transform", "abs"}, ...
                     {"plus", A(:, 1), "Transform", "abs2"}, ...
                     {"minus", real(A(1, :, 1)), "Transform", "abs"}};
  endif
  for options = variants
    [~, ~] = gpumin (A, [], 2, options{1}{:});
    [~, ~, ~, ~, ~] = gpubounds (gpudata (A), 2, options{1}{:});
  endfor
endfunction

function scans (A)
  [~, ~] = gpucummin (A, 2);
  for width = [3 12 70 8300]
    [~, ~] = gpumovmin (A, width, 2);
  endfor
  [~, ~] = gpurangemin (A, 1:50, columns (A), 2);
  for k = [3 40 9000]
    [~, ~] = gpumink (A, k, 2);
  endfor
endfunction

function groups_and_windows (A)
  for labels = {randi(40, size (A)), int16(ceil ((1:numel (A)) / 20)), ...
                1 + (1:numel (A) > 999)}
    [~, ~] = gpugroupmin (A(:), labels{1}(:));
  endfor
  [~, ~] = gpugroupmin (A, randi (5, 1, columns (A)), 2);
  for window = {3, [70 9], [17 5], eye(3), (1:61)' != 9, tril(true (18))}
    [~, ~] = gpuminfilt (A, window{1});
  endfor
  gpuminfilt (A, [31 9], "Stride", 4);
endfunction

function expressions (A)
  G = gpudata (A);
  E = real (G) - real (A(1, :));
  ## Its columns suit the wide interpreter, and its rows the narrow one.  The
  ## last has so many slots that a narrow record is in local memory.
  for X = {E, G([3 1 1 300], end:-1:1), sqrt(abs (E) - 0) .* E, ...
           E ./ (E + 1), many_slots(E), in_stages(E), E(2:end)(:), ...
           real(G(:)) + 1}
    gather (X{1});
    [~, ~] = gpumin (X{1}, [], 1);
    [~, ~] = gpumin (X{1}, [], 2);
    [~, ~, ~, ~, ~] = gpubounds (X{1}, 1);
    [~, ~, ~, ~, ~] = gpubounds (X{1}, 2);
    [~, ~] = gpucummin (X{1}, "keep");
  endfor
endfunction

function X = many_slots (E)
  [a, b, c, d] = deal (E + 1, E + 2, E + 3, E + 4);
  X = max (a, max (b, max (c, d))) - min (a, min (b, min (c, d)));
endfunction

function X = in_stages (E)
  X = E(:, 1);
  for k = 1:30
    X = X + E(k, :);
  endfor
endfunction

function assignments (A)
  G = gpudata (A)(:, :);
  G(2:2:end, [5 1 3]) = G(3:2:end, 2:4);
  G(real (G) > 0) = G(real (G) > 0)(end:-1:1);
  gather (vertcat (G, G));
endfunction

function sums (type)
  for extents = {[1 3 301], [1 1001 41], [3 701 9], [301 301], [1 40 301], ...
                 [1 8 301]}
    G = gpudata (rand (extents{1}, type));
    gathered ({sum(G, 2), prod(G + 1, 2), cumsum(G, 2)});
  endfor
  X = gpudata (rand (301, 5, type));
  folded = sum ((X - rand (1, 5, 37, type)) .^ 2, 2);
  [~, ~] = gpumin (folded, [], 1);
  [~, ~, ~, ~, ~] = gpubounds (folded + 1, 3);
  gathered ({complex(X, 1) * complex(X, 2)', X' * X(:, 1)});
  gpuminmax ("memory", 2^20);
  Y = gpudata (rand (701, 20, type));
  gathered ({max(Y * rand (20, 901)), Y' * Y});
endfunction

function pairs (type)
  ## Queries, points, columns and k: stored, in registers, and by lower bounds,
  ## whole and in parts.
  for shape = [1 301 3 1; 11 301 5 40; 1030 301 2 1; 259 1201 4 1; 131 601 27 5;
               17 66001 2 2]'
    [X, Q] = deal (rand (shape(2), shape(3), type),
                   rand (shape(1), shape(3), type));
    [~, ~] = gpuknnsearch (X, Q, "K", shape(4));
  endfor
  ## Lower bounds that rule nothing out, and the distances that have none.
  [X, Q] = deal (ones (1501, 5, type), rand (21, 5, type));
  for distance = {"euclidean", "cityblock", "chebychev"}
    [~, ~] = gpuknnsearch (X, Q, "Distance", distance{1});
  endfor
  for distance = {"cosine", "jaccard"}
    [~, ~] = gpuknnsearch (X, Q, "K", 2, "Distance", distance{1});
  endfor
  [~, ~] = gpuminplus (rand (131, 37, 2, type), rand (37, 129));
  [~, ~] = gpumaxplus (rand (61, 301, type), rand (301, 63));
endfunction
