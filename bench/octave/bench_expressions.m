## bench_expressions (with_peers)
## Time the interpreter's kernels on data that is already on the card, beside
## the read ceiling and, if WITH_PEERS, torch.compile and JAX.

function bench_expressions (with_peers)
  output = run_kernels ("expressions", {});
  peer_output = "";
  if (with_peers)
    peer_output = run_python ("expressions.py", {});
  endif
  print_heading ("%-22s %6s %7s | %7s %7s %5s", "expressions, ms", "ours",
                 "ceiling", "PyTorch", "JAX", "lead");
  for name = regexp (output, '^\S+', "match", "lineanchors")(2:end)
    [ours, bytes] = num2cell (figures (output, name{1}, 2)){:};
    peers = figures (peer_output, name{1}, 2);
    print_row ("%-22s %6.3f %6.1f%% | %7.3f %7.3f %5.2f", name{1}, 1e3 * ours,
               100 * bytes / ours / figures (output, "ceiling", 1), 1e3 * peers,
               min (peers) / ours);
  endfor
endfunction
