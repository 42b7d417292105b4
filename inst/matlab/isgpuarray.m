## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isgpuarray (@var{X})
## Return true if @var{X} is a @code{gpuArray}, that is, a @code{gpudata}.
## @seealso{gpuArray}
## @end deftypefn

function tf = isgpuarray (X)
  if (nargin != 1)
    print_usage ();
  endif
  tf = isa (X, "gpudata");
endfunction
