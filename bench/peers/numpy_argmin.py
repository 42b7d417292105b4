"""Print "CLASS seconds" for NumPy's argmin on a vector of the given bytes."""

import statistics
import sys
import timeit

from reductions import DTYPES, np, random_data

print("peer NumPy", np.__version__)
for name in sys.argv[2:]:
    data = random_data(DTYPES[name], int(sys.argv[1]))
    print(name, statistics.median(timeit.repeat(data.argmin, number=1, repeat=15)))
