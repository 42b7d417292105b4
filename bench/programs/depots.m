## Facility location: open the depot that saves the most travel, again and again.
function [out, seconds] = depots (wrap, scale)
  rand ("state", 25); n = round (5000 * sqrt (scale)); m = 1500; k = 50;
  towns = rand (n, 2); sites = rand (m, 2); people = randi (99, n, 1);
  t0 = tic;
  T = wrap (towns);
  D = sqrt ((T(:,1) - sites(:,1)') .^ 2 + (T(:,2) - sites(:,2)') .^ 2);
  near = 2 * ones (n, 1); open = zeros (1, k);
  for s = 1:k
    [~, open(s)] = max (sum (people .* max (near - D, 0)));
    near = min (near, D(:,open(s)));
  endfor
  out = {gather(open), gather(near)};
  seconds = toc (t0);
endfunction
