## bench_pairs (with_peers)
## Time the kernels for nearest points and min-plus products, on data that is
## already on the card, and if WITH_PEERS, beside PyTorch, torch.compile and
## JAX.

function bench_pairs (with_peers)
  jobs = {};
  for type = {"single", "double"}
    for shape = [2^20 1024 3 1; 32768 32768 3 1; 32768 32768 3 10;
                 32768 32768 16 1
                 32768 32768 16 10; 8192 65536 128 1; 8192 65536 128 10]'
      jobs{end+1} = sprintf ("nearest:%s:%d:%d:%d:%d:", type{1}, shape);
    endfor
    jobs{end+1} = ["product:" type{1} ":4096:4096:4096:0:"];
  endfor
  compared = strcat (jobs, "random");
  jobs = [jobs, {"product:int32:4096:4096:4096:0:", ...
                 "nearest:single:1:100000000:3:1:", ...
                 "nearest:single:8192:32768:16:100:"}];
  patterns = {"random", "shifted", "sorted", "equal"};
  specs = cellfun (@(job) {strcat(job, patterns(1:merge (job(1) == "n", 4, ...
                                                         1)))}, jobs);
  output = run_kernels ("pairs", [specs{:}]);
  peer_output = "";
  if (with_peers)
    peer_output = run_python ("pairs.py", compared);
  endif

  print_heading ("%-36s %7s %7s %7s %7s | %7s %7s %7s %5s", "pairs, ms",
                 patterns{:}, "PyTorch", "compile", "JAX", "lead");
  for k = 1:numel (jobs)
    ours = cellfun (@(pattern) figures (output, [jobs{k} pattern], 1),
                    patterns);
    peers = figures (peer_output, specs{k}{1}, 3);
    print_row ("%-36s %7.3f %7.3f %7.3f %7.3f | %7.2f %7.2f %7.2f %5.2f",
               jobs{k}(1:end-1), 1e3 * [ours, peers], min (peers) / ours(1));
  endfor
endfunction
