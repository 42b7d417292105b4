## Label each query by a vote of its 10 nearest points.

points = randn (20000, 8);
labels = sumsq (points(:, 1:2), 2) > 1.4;
queries = randn (200, 8);

## A query's own squared length is the same for every point, so it is added last.
scores = sumsq (points, 2) - 2 * points * queries';
[nearest, neighbours] = gpumink (scores, 10);
distances = sqrt (nearest + sumsq (queries, 2)');
votes = mean (labels(neighbours)) > 0.5;

printf ("The nearest point is %.2f away on average, and %.0f%% of the votes are right.\n",
        mean (distances(1, :)), 100 * mean (votes' == (sumsq (queries(:, 1:2), 2) > 1.4)));
