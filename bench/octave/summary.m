## summary (measure, values, statistic, format)
## Print a line that sums up VALUES by "geometric mean", "lowest" or "highest",
## unless there are none.

function summary (measure, values, statistic, format)
  values = values(! isnan (values));
  if (! isempty (values))
    statistics = struct ("geometric mean", exp (mean (log (values))),
                         "lowest", min (values), "highest", max (values));
    print_figure ([measure ", " statistic], statistics.(statistic), format);
  endif
endfunction
