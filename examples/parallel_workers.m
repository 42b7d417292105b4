## One minimum over more data than a process can hold.  Each worker makes, or
## loads, its own block of rows and chooses a card.  This needs the parallel
## package.

pkg load parallel

cards = 1;
block_rows = 1e5;
block = @(k) round (1e3 * cos (((k - 1) * block_rows + (1:block_rows)')
                               * [0.1 1e-5 1e-6]));

## The first cell only keeps the old setting.
reduce = @(k) {gpuminmax("device", 1 + mod (k - 1, cards)), ...
               nthargout(1:2, @gpumin, block (k))}{2};
parts = parcellfun (2, reduce, num2cell (1:4), "UniformOutput", false,
                    "VerboseLevel", 0);
parts = vertcat (parts{:});

## The blocks are in order, so the same rule settles ties and NaN between them.
[lowest, best_block] = gpumin (vertcat (parts{:, 1}), [], 1);
within = vertcat (parts{:, 2});
row = (best_block - 1) * block_rows ...
      + within(sub2ind (size (within), best_block, 1:3));

printf ("Column %d is lowest, %d, at row %d.\n", [1:3; lowest; row]);
