## -*- texinfo -*-
## @deftypefn {} {} __gpuDevice__ ()
## The object that @code{gpuDevice} returns.
## @end deftypefn

classdef __gpuDevice__
  properties (SetAccess = private)
    Name = "CPU engine";
    Index
    ComputeCapability
    DeviceSupported = true;
    SupportsDouble = true;
    TotalMemory
    AvailableMemory
    FreeMemory
  endproperties

  methods
    function D = __gpuDevice__ ()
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
