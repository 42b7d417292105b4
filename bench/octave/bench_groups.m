## bench_groups (with_peers)
## Time the kernels of gpugroupmin on 2^27 doubles with int32 labels that are
## already on the card, with the check of the labels.  If WITH_PEERS, also time
## PyTorch and JAX, which give values alone.

function bench_groups (with_peers)
  rows = {16, "random"; 16, "sorted"; 1e4, "random"; 1e4, "sorted";
          1e7, "random"; 1e7, "sorted"
          1e7, "skewed"};
  jobs = cellfun (@(count, labels) {sprintf("%d:%s:", count, labels)},
                  rows(:, 1)', rows(:, 2)');
  patterns = {"random", "sorted", "reversed", "constant"};
  output = run_kernels ("groups",
                        [cellfun(@(job) {strcat(job, patterns)}, jobs){:}]);
  peer_output = "";
  if (with_peers)
    peer_output = run_python ("groups.py", jobs);
  endif

  print_heading ("%-18s %7s %7s %8s %8s %5s | %7s %7s %6s", "groups:labels, ms",
                 patterns{:}, "share", "PyTorch", "JAX", "lead");
  for k = 1:numel (jobs)
    ours = cellfun (@(pattern) figures (output, [jobs{k} pattern], 1),
                    patterns);
    peers = figures (peer_output, jobs{k}, 2);
    share = (12 * 2^27 + 16 * rows{k, 1}) / ours(1) ...
            / figures (output, "ceiling", 1);
    print_row ("%-18s %7.3f %7.3f %8.3f %8.3f %4.0f%% | %7.2f %7.2f %6.1f",
               jobs{k}(1:end-1), 1e3 * ours, 100 * share, 1e3 * peers,
               min (peers) / ours(1));
  endfor
endfunction
