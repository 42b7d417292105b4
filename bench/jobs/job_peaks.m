function [r, t] = job_peaks (port = [], n = 4096)
  ## The 100 brightest points of an n x n image that are the maximum of their
  ## 15 x 15 neighbourhood.  The port passes @gpudata.
  rand ("state", 1);
  A = rand (n, "single");
  t = tic;
  if (isempty (port))
    M = A;
    for dim = 1:2
      S = M;
      for s = 1:7
        M(1:end-s, :) = max (M(1:end-s, :), S(1+s:end, :));
        M(1+s:end, :) = max (M(1+s:end, :), S(1:end-s, :));
      endfor
      M = M';
    endfor
    at = find (A == M);
    [height, order] = sort (A(at), "descend");
    r = {height(1:100), at(order(1:100))};
  else
    G = port (A);
    [height, at] = gpumaxk (merge (G == gpumaxfilt (G, 15), G,
                                   single (-Inf))(:), 100);
    r = {gather(height), gather(at)};
  endif
  t = toc (t);
endfunction
