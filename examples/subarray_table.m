## The minimum of every stretch of each of a batch of logs, ready to look up.

logs = randi (999, 150, 200, "int32");

[lowest, where] = gpumintable (logs);

printf ("From entry 20 to 90 of log 7, the lowest is %d, at entry %d.\n",
        lowest(20, 90, 7), where(20, 90, 7));
