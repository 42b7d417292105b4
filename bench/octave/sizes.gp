# After `make bench`: gnuplot bench/octave/sizes.gp > doc/sizes.svg
set terminal svg size 680,400 font "sans-serif,13" background "white"
set title "[v, i] = min (x) on a column of doubles in host memory" noenhanced
set logscale xy
set xrange [64:4e8]
set xtics ("1 KiB" 2**10, "32 KiB" 2**15, "1 MiB" 2**20, "16 MiB" 2**24, "256 MiB" 2**28)
set ytics ("1 µs" 1e-6, "10 µs" 1e-5, "100 µs" 1e-4, "1 ms" 1e-3, "10 ms" 1e-2, "100 ms" 0.1)
unset mxtics
unset mytics
set grid
set key top left Left reverse
set style data linespoints
plot "sizes.txt" using 1:2 title "builtin" linewidth 2 pointtype 5 linecolor "#666666", \
     "" using 1:3 title "CPU engine" linewidth 2 pointtype 7 linecolor "#0072b2", \
     "" using 1:4 title "GPU, with the copy" linewidth 2 pointtype 9 linecolor "#d55e00"
