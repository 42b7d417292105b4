## The envelope of a price series, and its worst fall from an earlier peak.

price = 100 * exp (cumsum (1e-3 * randn (2e4, 1)));

G = gpudata (price);
upper_band = gpumovmax (G, 201);
lower_band = gpumovmin (G, 201);
[peak, peak_time] = gpucummax (G);
[drawdown, trough] = gpumax (1 - price ./ peak);

printf ("The envelope is %.1f wide on average.\n",
        mean (upper_band - lower_band));
printf ("The worst fall is %.1f%%, from %d to %d.\n", 100 * drawdown,
        peak_time(trough), trough);
