## Label each query by a vote of its 10 nearest points.

points = randn (20000, 8);
labels = sumsq (points(:, 1:2), 2) > 1.4;
queries = randn (200, 8);

[neighbours, distances] = gpuknnsearch (points, queries, "K", 10);
votes = mean (labels(neighbours), 2) > 0.5;

printf ("The nearest point is %.2f away on average.\n", mean (distances(:, 1)));
printf ("%.0f%% of the votes are right.\n",
        100 * mean (votes == (sumsq (queries(:, 1:2), 2) > 1.4)));
