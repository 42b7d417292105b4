## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} existsOnGPU (@var{G})
## Return true for any @code{gpuArray}, since each stays valid after a reset.
## @seealso{gpuArray, gpuDevice}
## @end deftypefn

function tf = existsOnGPU (G)
  if (nargin != 1)
    print_usage ();
  endif
  tf = isa (G, "gpudata");
endfunction
