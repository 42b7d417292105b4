## Maximum-intensity projections of a volume along each axis, with the depth of
## every brightest voxel.  One upload serves all three.

[x, y, z] = ndgrid (single (1:160), single (1:160), single (1:100));
vessel = exp (-((x - 80 - 50 * cos (z / 10)) .^ 2
                + (y - 80 - 50 * sin (z / 10)) .^ 2) / 40);
volume = uint16 (3700 * vessel + 300 * rand (size (x)));

G = gpudata (volume);
for axis = 1:3
  [brightest{axis}, depth{axis}] = max (G, [], axis);
endfor

printf ("From above, the vessel covers %d pixels at a mean depth of %.0f.\n",
        nnz (brightest{3} > 2000), mean (depth{3}(brightest{3} > 2000)));
