"""flat_index.py QUERIES POINTS COLUMNS K THREADS

Time a search of FAISS's flat index, which is built beforehand.  Prints
"seconds S", or nothing if FAISS is not installed.
"""

import importlib.util
import statistics
import sys
import timeit

if importlib.util.find_spec("faiss"):
    import faiss
    import numpy as np

    m, n, columns, k, threads = map(int, sys.argv[1:])
    faiss.omp_set_num_threads(threads)
    generator = np.random.default_rng(1)
    index = faiss.IndexFlatL2(columns)
    index.add(generator.random((n, columns), np.float32))
    queries = generator.random((m, columns), np.float32)
    times = timeit.repeat(lambda: index.search(queries, k), number=1, repeat=5)
    print("seconds", statistics.median(times))
