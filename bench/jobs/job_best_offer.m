function [r, t] = job_best_offer (port = [], n = 2e7)
  ## The cheapest of n offers for each of 10^5 products, and which offer it is.
  ## The port passes anything.
  rand ("state", 1);
  product = randi (1e5, n, 1);  price = round (1e4 * rand (n, 1));
  t = tic;
  if (isempty (port))
    low = accumarray (product, price, [1e5 1], @min);
    tied = find (price == low(product));
    which = accumarray (product(tied), tied, [1e5 1], @min);
  else
    [low, which] = gpugroupmin (price, product, "Count", 1e5);
  endif
  r = {low, which};  t = toc (t);
endfunction
