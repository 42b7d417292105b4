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
## @code{wait} waits for the queued work.  @code{reset} and @code{gpuDevice ([])}
## free the memory that is kept between calls.  Arrays stay valid.
## @seealso{gpuDeviceCount, gpuminmax}
## @end deftypefn

classdef gpuDevice
  properties (SetAccess = private)
    Name = "CPU engine";
    Index
    ComputeCapability
    TotalMemory
    AvailableMemory
    FreeMemory
  endproperties

  methods
    function D = gpuDevice (index)
      if (nargin == 1)
        choose (index);
        reset (D);
      endif
      [count, major, minor, total, free] = ...
        num2cell (__gpuminmax__ ("device_report", 1)){:};
      if (count > 0)
        D.Name = gpuminmax ("name");
      else
        [~, host] = memory ();
        total = host.PhysicalMemory.Total;
        free = host.PhysicalMemory.Available;
      endif
      D.Index = gpuminmax ("device");
      D.ComputeCapability = sprintf ("%d.%d", major, minor);
      D.TotalMemory = total;
      D.AvailableMemory = D.FreeMemory = free;
    endfunction

    function wait (~)
      gpuminmax ("wait");
    endfunction

    function reset (~)
      names = {"backend", "threshold", "device", "threads", "memory"};
      values = cellfun (@gpuminmax, names, "UniformOutput", false);
      gpuminmax ("reset");
      cellfun (@gpuminmax, names, values);
    endfunction
  endmethods
endclassdef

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
