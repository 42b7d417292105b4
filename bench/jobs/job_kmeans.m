function [r, t] = job_kmeans (keep = [], n = 5e5)
  ## Five Lloyd iterations: n points in 3-D, 64 centres.  The port passes
  ## @gpudata.
  randn ("state", 1);
  X = randn (n, 3);  C = X(1:64, :);
  t = tic;
  if (! isempty (keep))
    G = keep (X);
  endif
  for it = 1:5
    if (isempty (keep))
      [~, label] = min (X * (-2 * C') + sumsq (C, 2)', [], 2);
    else
      label = gpuknnsearch (C, G);
    endif
    count = max (accumarray (label, 1, [64 1]), 1);
    for j = 1:3
      C(:, j) = accumarray (label, X(:, j), [64 1]) ./ count;
    endfor
  endfor
  r = {gather(label), gather(C)};  t = toc (t);
endfunction
