## [name, nanflag] = any_order ()
## "min" or "max", and a rule for NaN, at random.

function [name, nanflag] = any_order ()
  name = {"min", "max"}{randi(2)};
  nanflag = {"omitnan", "omitnan", "includenan"}{randi(3)};
endfunction
