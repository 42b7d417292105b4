## The best point among records, by one field.

points = [rand(1e5, 2), zeros(1e5, 1)];    # x, y and cost in each row
points(:, 3) = sumsq (points(:, 1:2) - [0.3 0.7], 2);

## The rows of a matrix: a column of a gpudata is a view, not a copy.
G = gpudata (points);
[~, row] = gpumin (G(:, 3));
best_row = points(row, :);

## A struct array: collecting the field takes far longer than the search.
records = cell2struct (num2cell (points(1:1000, :)), {"x", "y", "cost"}, 2);
[~, k] = gpumin ([records.cost]);
best_struct = records(k);

printf ("The best of all is (%.3f, %.3f); of the first 1000, (%.3f, %.3f).\n",
        best_row(1:2), best_struct.x, best_struct.y);
