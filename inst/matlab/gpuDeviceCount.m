## -*- texinfo -*-
## @deftypefn  {} {[@var{n}, @var{index}] =} gpuDeviceCount ()
## @deftypefnx {} {[@var{n}, @var{index}] =} gpuDeviceCount (@var{mode})
## Return the number of cards and their indices, or 0 if the chosen card is not
## usable.  The modes @qcode{"all"}, @qcode{"supported"} and
## @qcode{"available"} give the same count.
## @seealso{gpuDevice, canUseGPU}
## @end deftypefn

function [n, index] = gpuDeviceCount (mode = "all")
  if (! (ischar (mode)
         && any (strcmpi (mode, {"all", "supported", "available"}))))
    error ("gpuminmax:invalid-option",
           'gpuDeviceCount: MODE must be "all", "supported" or "available"');
  endif
  n = __gpuminmax__ ("device_report", 1)(1);
  index = 1:n;
endfunction
