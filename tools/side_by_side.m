## gpumin beside min on 512 MiB, for tools/demo.

gpuminmax ()
A = rand (8192);
gpumin (A);    # the first call starts the card and the threads

tic ();
[v, i] = min (A);
builtin_time = toc ();
tic ();
[gv, gi] = gpumin (A);
our_time = toc ();

printf ("\nA = rand (8192);\n");
printf ("[v, i] = min (A)     %6.1f ms\n", 1e3 * builtin_time);
printf ("[v, i] = gpumin (A)  %6.1f ms on the %s%s\n", 1e3 * our_time,
        upper (gpuminmax ("last")),
        merge (strcmp (gpuminmax ("last"), "gpu"), ", the copy included", ""));
assert (isequal (v, gv) && isequal (i, gi), "the results differ");
printf ("The values and the indices agree.\n");
