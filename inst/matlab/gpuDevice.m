## -*- texinfo -*-
## @deftypefn  {} {@var{D} =} gpuDevice ()
## @deftypefnx {} {@var{D} =} gpuDevice (@var{index})
## @deftypefnx {} {} gpuDevice ([])
## @deftypefnx {} {} wait (@var{D})
## @deftypefnx {} {} reset (@var{D})
## Describe the card in use, or choose and reset another.
##
## The properties are @code{Name}, @code{Index}, @code{ComputeCapability},
## @code{TotalMemory} and @code{AvailableMemory}, which is also called
## @code{FreeMemory}.  Without a card, device 1 is the CPU engine.
##
## @code{wait} waits for the queued work.  @code{reset} and
## @code{gpuDevice ([])} free the memory that is kept between calls.  Arrays
## stay valid.
## @seealso{gpuDeviceCount, gpuminmax}
## @end deftypefn

function D = gpuDevice (index)
  if (nargin == 1)
    choose (index);
    reset (__gpuDevice__ ());
  endif
  D = __gpuDevice__ ();
endfunction

function choose (index)
  if (isempty (index))
    return;
  endif
  count = gpuDeviceCount ();
  if (! (isnumeric (index) && isscalar (index)))
    error ("gpuminmax:invalid-option", "gpuDevice: INDEX must be a number");
  elseif (! any (index == 1:max (count, 1)))
    error ("gpuminmax:no-device",
           "gpuDevice: there is no device %g; gpuDeviceCount is %d", index,
           count);
  endif
  gpuminmax ("device", index);
endfunction
