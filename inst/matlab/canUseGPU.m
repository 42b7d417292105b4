## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} canUseGPU ()
## Return true if a card is usable.
## @seealso{gpuDeviceCount}
## @end deftypefn

function tf = canUseGPU ()
  tf = gpuminmax ("available");
endfunction
