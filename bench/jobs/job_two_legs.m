function [r, t] = job_two_legs (port = [], n = 1000)
  ## The cheapest journey of two legs between every pair of n places, and where
  ## to change.  The port passes anything.
  rand ("state", 1);
  D = rand (n);
  t = tic;
  if (isempty (port))
    cost = via = zeros (n);
    for j = 1:n
      [cost(:, j), via(:, j)] = min (D + D(:, j)', [], 2);
    endfor
  else
    [cost, via] = gpuminplus (D, D);
  endif
  r = {cost, via};  t = toc (t);
endfunction
