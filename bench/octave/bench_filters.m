## bench_filters (with_peers)
## Time the kernels of gpuminfilt on singles that are already on the card, and
## if WITH_PEERS, beside PyTorch's pooling.

function bench_filters (with_peers)
  jobs = {"8192:2:3:1:box", "8192:2:31:1:box", "8192:2:301:1:box", ...
          "512:3:3:1:box", "512:3:15:1:box", "8192:2:2:2:box", ...
          "8192:2:16:16:box", "8192:2:21:1:disk"};
  output = run_kernels ("filters", jobs);
  peer_output = "";
  if (with_peers)
    peer_output = run_python ("filters.py", jobs(endsWith (jobs, "box")));
  endif

  print_heading ("%-28s %7s %5s | %8s %7s", "side:rank:width:stride", "ms",
                 "share", "PyTorch", "lead");
  for job = jobs
    [side, rank, ~, stride] = num2cell (sscanf (job{1}, "%d:")){:};
    [ours, peer] = deal (figures (output, job{1}, 1),
                         figures (peer_output, job{1}, 1));
    share = (4 * side^rank + 12 * (side / stride)^rank) / ours ...
            / figures (output, "ceiling", 1);
    print_row ("%-28s %7.3f %4.0f%% | %8.2f %7.1f", job{1}, 1e3 * ours,
               100 * share, 1e3 * peer, peer / ours);
  endfor
endfunction
