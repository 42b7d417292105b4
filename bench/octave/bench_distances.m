## bench_distances (with_peers)
## Time whole calls of gpuknnsearch on singles that are already on the card:
## cosine beside Euclidean and, if WITH_PEERS, PyTorch; then the others.

function bench_distances (with_peers = true)
  gpuminmax ("backend", "auto");
  search = @(name, k) sprintf (['[i, d] = gpuknnsearch (x{:}, "K", %d, ' ...
                                '"Distance", "%s", "P", 3)'], k, name);
  peers = "";
  if (with_peers)
    peers = run_python ("cosine.py", {});
  endif
  print_heading ("%-28s %9s %7s %6s | %8s %6s", "8192 x 65536, ms", "euclidean",
                 "cosine", "ratio", "PyTorch", "lead");
  for width = [128 768]
    x = points_and_queries (width);
    for k = [1 10]
      ours = cellfun (@(name) time_queued (search (name, k), 3, x),
                      {"euclidean", "cosine"});
      peer = figures (peers, sprintf ("%d:%d", width, k), 1);
      print_row ("%-28s %9.2f %7.2f %6.2f | %8.2f %6.2f",
                 sprintf ("%d columns, k = %d", width, k), 1e3 * ours,
                 ours(2) / ours(1), 1e3 * peer, peer / ours(2));
    endfor
  endfor

  print_heading ("%-28s %9s", "16 columns, k = 10", "ms");
  x = points_and_queries (16);
  for name = {"euclidean", "correlation", "mahalanobis", "spearman", ...
              "seuclidean", "minkowski", "hamming", "jaccard"}
    print_row ("%-28s %9.2f", name{1},
               1e3 * time_queued (search (name{1}, 10), 1, x));
  endfor
endfunction

function x = points_and_queries (width)
  x = {gpudata(rand (65536, width, "single")), ...
       gpudata(rand (8192, width, "single"))};
endfunction
