## Octave replaces an error from inside [...] with its own, so warn as well.

function refuse_brackets ()
  try
    refuse ("concatenation");
  catch failure
    warning ("off", "backtrace", "local");
    warning (failure.identifier, "%s", failure.message);
    rethrow (failure);
  end_try_catch
endfunction
