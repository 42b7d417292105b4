## Bring a turned and shifted scan back onto its model, by iterated closest
## points.

model = rand (5000, 3) .* [3 2 1];
turn = expm ([0 -0.04 0.02; 0.04 0 -0.03; -0.02 0.03 0]);
scan = model(1:1000, :) * turn + [0.03 -0.02 0.01];

G = gpudata (model);
for iteration = 1:30
  [match, gap] = gpuknnsearch (G, scan);
  target = model(match, :);
  [U, ~, V] = svd (center (scan)' * center (target));
  scan = center (scan) * U * V' + mean (target);
endfor

printf ("The largest gap that is left is %.1e.\n", max (gap));
