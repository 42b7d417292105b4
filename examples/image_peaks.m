## Find the 20 brightest points of an image that have none brighter within 7
## pixels.

picture = rand (500, 400, "single");
[dx, dy] = ndgrid (-7:7);
disk = hypot (dx, dy) <= 7;

G = gpudata (picture);
is_peak = G == gpumaxfilt (G, disk);
[height, at] = gpumaxk (merge (is_peak, G, single (-Inf))(:), 20);
[peak_row, peak_column] = ind2sub (size (picture), at);

printf ("The brightest peak is at row %d, column %d.\n", peak_row(1),
        peak_column(1));
