## bench_statements (with_peers)
## Time statements on arrays that are already on the card: short ones, sums, and
## searches of a sum and of a matrix product.

function bench_statements (with_peers = true)
  gpuminmax ("backend", "auto");
  print_heading ("%-42s %9s", "statements on 16384 x 8, us", "each");
  x = gpudata (rand (16384, 8));
  for code = {"y = max (x, [], 2)", "y = max (x + k, [], 2)", ...
              "y = gpudata (x + k)", "y = max (x(:))", ...
              "[y, i] = max (x(:) + k)"}
    print_row ("%-42s %9.1f", code{1}, 1e6 * time_queued (code{1}, 2000, x));
  endfor

  print_heading ("%-42s %9s %9s", "sum of 1 GiB, share of the ceiling",
                 "double", "single");
  ceiling = figures (run_kernels ("reductions", {}), "ceiling", 1);
  arrays = {gpudata(gpudata (rand (2^14, 1)) + rand (1, 2^13)), ...
            gpudata(gpudata (rand (2^14, 1, "single")) + rand (1, 2^14))};
  for shape = {4096, [], 2; [], 4096, 1; 16384, [], 2; [], 16384, 1
               [], 128, 2; 128, [], 1; [], 8, 2; 8, [], 1}'
    dim = shape{3};
    code = sprintf ("y = gpudata (sum (x, %d))", dim);
    rate = @(x) sizeof (x) * (1 + 1 / size (x, dim)) ...
                / time_queued (code, 20, x);
    rates = cellfun (@(x) rate (reshape (x, shape{1:2})), arrays);
    print_row ("%-42s %8.0f%% %8.0f%%",
               sprintf ("%d %s, dim %d", [shape{1:2}],
                        merge (isempty (shape{1}), "columns", "rows"), dim),
               100 * rates / ceiling);
  endfor
  arrays = [];

  peers = "";
  if (with_peers)
    peers = run_python ("statements.py", {});
  endif
  print_heading ("%-22s %7s | %8s %8s %8s", "searches, ms", "ours", "PyTorch",
                 "JAX", "knn");
  for type = {"double", "single"}
    x = {gpudata(rand (1e6, 8, type{1})), gpudata(rand (256, 8, type{1}))};
    name = ["distances-" type{1}];
    ours = time_queued (["[y, i] = min (sum ((x{1} - permute (x{2}, " ...
                         "[3 2 1])) .^ 2, 2), [], 3)"], 10, x);
    knn = time_queued ("[i, y] = gpuknnsearch (x{2}, x{1})", 10, x);
    print_row ("%-22s %7.2f | %8.2f %8.2f %8.2f", name,
               1e3 * [ours, figures(peers, name, 2), knn]);
  endfor
  for type = {"double", "single"}
    x = {gpudata(rand (16384, 256, type{1})), ...
         gpudata(rand (65536, 256, type{1}))};
    name = ["product-" type{1}];
    ours = time_queued ("[y, i] = max (x{1} * x{2}', [], 2)", 3, x);
    print_row ("%-22s %7.2f | %8.2f %8.2f %8.2f", name,
               1e3 * [ours, figures(peers, name, 2), NaN]);
  endfor
endfunction
