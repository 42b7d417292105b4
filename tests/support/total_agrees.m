## agrees = total_agrees (total, terms)
## For each column of TERMS, whether some order of adding them could give that
## element of TOTAL, to within the bound in the guide.

function agrees = total_agrees (total, terms)
  finite = @(x) merge (isfinite (x), x, 0);
  ## Scaled down where they could overflow, so that the sums here cannot.
  scale = 2 .^ (-64 * any (max (abs (real (terms)), abs (imag (terms))) > 2^900,
                           1));
  re = finite (real (terms)) .* scale;
  im = finite (imag (terms)) .* scale;
  slack = rows (terms) * eps * sum (hypot (re, im), 1);
  agrees = (part_agrees (real (total(:).'), real (terms), re, scale, slack)
            & part_agrees (imag (total(:).'), imag (terms), im, scale, slack));
endfunction

function agrees = part_agrees (total, terms, scaled, scale, slack)
  agrees = all (isfinite (terms), 1) ...
           & abs (total .* scale - sum (scaled, 1)) <= slack;
  if (all (agrees))
    return;
  endif
  ## An infinity can come from a term, or from the terms of one sign
  ## overflowing.
  has_nan = any (isnan (terms), 1);
  has_high = any (terms == Inf, 1);
  has_low = any (terms == -Inf, 1);
  may_be_high = has_high | sum (max (scaled, 0), 1) + slack >= realmax * scale;
  may_be_low = has_low | sum (max (-scaled, 0), 1) + slack >= realmax * scale;
  agrees |= ((isnan (total) & (has_nan | (may_be_high & may_be_low)))
             | (total == Inf & may_be_high & ! has_low & ! has_nan)
             | (total == -Inf & may_be_low & ! has_high & ! has_nan));
endfunction
