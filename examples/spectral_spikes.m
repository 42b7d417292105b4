## The strongest and weakest bin of each power spectrum, and how far the peak
## stands above the mean, in one pass and without storing the power.

bins = 1024;
tone = exp (2i * pi * (0:bins-1)' * linspace (0.05, 0.4, 2000));
spectra = fft (tone + complex (randn (size (tone)), randn (size (tone))));

[weakest, strongest, weakest_bin, strongest_bin, total] = ...
  gpubounds (spectra, 1, "Transform", "abs2");
spike = strongest ./ (total / bins);

printf ("The tone moves from bin %d to %d, %.0f times the mean power.\n",
        strongest_bin([1 end]), median (spike));
