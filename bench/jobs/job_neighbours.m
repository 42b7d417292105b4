function [r, t] = job_neighbours (port = [], n = 20000)
  ## The 10 nearest of n points in 8-D, for each of 1000 queries.  The port
  ## passes anything.
  randn ("state", 1);
  X = randn (n, 8);  Q = randn (1000, 8);
  t = tic;
  if (isempty (port))
    [~, order] = sort (X * (-2 * Q') + sumsq (X, 2));
    r = {order(1:10, :)'};
  else
    r = {gpuknnsearch(X, Q, "K", 10)};
  endif
  t = toc (t);
endfunction
