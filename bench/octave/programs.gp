# After `make bench MODE=programs`: gnuplot bench/octave/programs.gp > doc/programs.svg
set terminal svg size 860,400 font "sans-serif,13" background "white"
set title "Times faster than stock Octave with one gpudata, uploads included"
set logscale y
set yrange [0.5:1000]
set ytics ("1x" 1, "10x" 10, "100x" 100, "1000x" 1000)
unset mytics
set xtics scale 0 noenhanced font ",12" rotate by 45 right
set grid ytics
set key top right horizontal Left reverse samplen 1
set style data histograms
set style fill solid noborder
plot "< sort -gr -k 3 programs.txt" using 3:xtic(1) title "GPU" linecolor "#d55e00", \
     "" using 2 title "CPU engine" linecolor "#0072b2"
