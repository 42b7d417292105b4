## Set distances between shapes' descriptors: |a|^2 + |b|^2 - 2 a'b, both ways.
function [out, seconds] = hausdorff (wrap, scale)
  rand ("state", 23); n = round (3000 * sqrt (scale)); d = 32; sets = 5;
  shapes = arrayfun (@(~) {randi(99, n, d)}, 1:sets);
  t0 = tic;
  H = zeros (sets);
  for a = 1:sets
    A = wrap (shapes{a});
    for b = a+1:sets
      B = shapes{b};
      D = sqrt (max (sum (A .^ 2, 2) + sum (B .^ 2, 2)' - 2 * A * B', 0));
      H(a,b) = max (max (min (D, [], 2)), max (min (D, [], 1)));
    endfor
  endfor
  out = {gather(H)};
  seconds = toc (t0);
endfunction
