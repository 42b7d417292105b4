## The shortest routes between all towns, by squaring the table of roads.

n = 200;
towns = rand (n, 2);
roads = hypot (towns(:, 1) - towns(:, 1)', towns(:, 2) - towns(:, 2)');
roads(roads > 0.25) = Inf;

D = gpudata (roads);
for squaring = 1:ceil (log2 (n))
  D = gpuminplus (D, D);
endfor
## The best first road, where staying put is not one.
[~, next] = gpuminplus (roads + diag (Inf (n, 1)), D);

route = 1;
while (route(end) != n && isfinite (D(1, n)))
  route(end+1) = next(route(end), n);
endwhile
printf ("From town 1 to town %d is %.3f, by way of %s.\n", n, D(1, n),
        mat2str (route));
