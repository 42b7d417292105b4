## G(MASK) = X for a scalar X, computed when it is needed.

function G = subsasgn (G, steps, x)
  if (! (isscalar (steps) && strcmp (steps.type, "()") && isscalar (steps.subs)
         && islogical (sample_of (steps.subs{1})) && isscalar (x)))
    refuse ("an assignment other than G(mask) = scalar");
  endif
  mask = steps.subs{1};
  x = gather_one (x);
  ## Octave shows on a sample what X becomes, and whether the class changes.
  before = sample_of (G);
  after = __gpuminmax_stock__ ("subsasgn", [true false], x, [before, before]);
  if (numel (mask) == numel (G) && isreal (after)
      && isa (after, class (before)))
    G = __gpuminmax__ ("operate", 1, "subsasgn", reshape (mask, size (G)),
                       after(1), G);
  else
    G = gpudata (__gpuminmax_stock__ ("subsasgn", gather_one (mask), x,
                                      gather_one (G)));
  endif
endfunction
