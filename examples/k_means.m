## Find four clusters of points by Lloyd's iteration.

truth = [0 0; 6 0; 0 6; 6 6];
points = repmat (truth, 25000, 1) + randn (1e5, 2);
centres = points(1:4, :);

G = gpudata (points);
for iteration = 1:10
  cluster = gpuknnsearch (centres, G);
  centres = sparse (cluster, 1:rows (points), 1) * points ...
            ./ accumarray (cluster, 1);
endfor

printf ("The centres are within %.3f of the truth.\n",
        max (vecnorm (centres - truth, 2, 2)));
