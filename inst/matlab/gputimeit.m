## -*- texinfo -*-
## @deftypefn  {} {@var{seconds} =} gputimeit (@var{f})
## @deftypefnx {} {@var{seconds} =} gputimeit (@var{f}, @var{outputs})
## Return the median time of a call of @var{f}, which includes computing any
## lazy results and waiting for the card.
## @seealso{gpuArray, tic}
## @end deftypefn

function seconds = gputimeit (f, outputs = 0)
  if (nargin < 1 || ! is_function_handle (f))
    error ("gpuminmax:invalid-call", "gputimeit: F must be a function handle");
  elseif (! (isnumeric (outputs) && isscalar (outputs) && outputs >= 0
             && mod (outputs, 1) == 0))
    error ("gpuminmax:invalid-call",
           "gputimeit: OUTPUTS must be a whole number from 0");
  endif
  ## The first call is a warm-up, and tells how many fit in half a second.
  runs = min (max (round (0.5 / time_once (f, outputs)), 3), 100);
  seconds = median (arrayfun (@(~) time_once (f, outputs), 1:runs));
endfunction

function seconds = time_once (f, outputs)
  results = cell (1, outputs);
  gpuminmax ("wait");
  started = tic ();
  [results{1:outputs}] = f ();
  for result = results
    if (isa (result{1}, "gpudata"))
      gpudata (result{1});
    endif
  endfor
  gpuminmax ("wait");
  seconds = toc (started);
endfunction
