# After `make bench MODE=jobs`: gnuplot bench/octave/jobs.gp > doc/jobs.svg
set terminal svg size 760,380 font "sans-serif,13" background "white"
set title "Whole scripts, uploads included" noenhanced
set logscale y
set yrange [1e-4:100]
set ytics ("1 ms" 1e-3, "10 ms" 1e-2, "100 ms" 0.1, "1 s" 1, "10 s" 10)
unset mytics
set xtics scale 0 noenhanced font ",12"
set grid ytics
set key top right horizontal Left reverse samplen 1
set style data histograms
set style fill solid noborder
plot "jobs.txt" using 2:xtic(1) title "stock Octave" linecolor "#666666", \
     "" using 3 title "CPU engine" linecolor "#0072b2", \
     "" using 4 title "GPU" linecolor "#d55e00"
