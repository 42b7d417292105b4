## bench_flat_index ()
## Time whole calls of gpuknnsearch on the CPU engine, beside FAISS's flat index
## if that is installed.

function bench_flat_index ()
  gpuminmax ("backend", "cpu");
  print_heading ("%-36s %7s | %7s %5s", "queries x points, columns, k; ms",
                 "ours", "FAISS", "lead");
  for shape = [2048 32768 3 1; 2048 32768 3 10; 2048 32768 16 10;
               2048 32768 128 10; 1 1e6 16 10]'
    [m, n, columns, k] = num2cell (shape){:};
    [X, Q] = deal (rand (n, columns, "single"), rand (m, columns, "single"));
    ours = time_outputs (@() gpuknnsearch (X, Q, "K", k), 2);
    peer = figures (run_python ("flat_index.py",
                                {sprintf("%d ", shape, gpuminmax ("threads"))}),
                    "seconds", 1);
    print_row ("%-36s %7.1f | %7.1f %5.2f", sprintf ("%d x %d, %d, %d", shape),
               1e3 * [ours, peer], peer / ours);
  endfor
endfunction
