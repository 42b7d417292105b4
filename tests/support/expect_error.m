## expect_error (identifier, call, X)
## Fail unless CALL (X) raises an error with this IDENTIFIER, or if that is
## empty, none.

function expect_error (identifier, call, X)
  try
    call (X);
  catch failure
    if (isempty (identifier) || ! strcmp (failure.identifier, identifier))
      rethrow (failure);
    endif
    return;
  end_try_catch
  if (! isempty (identifier))
    error ("%s did not raise %s", func2str (call), identifier);
  endif
endfunction
