## -*- texinfo -*-
## @deftypefn {} {@var{name} =} underlyingType (@var{X})
## Return the class of the elements of @var{X}.  For a @code{gpudata}, as for
## any array, that is @code{class (@var{X})}.
## @seealso{gpudata, class}
## @end deftypefn

function name = underlyingType (X)
  if (nargin != 1)
    error ("gpuminmax:invalid-call", "underlyingType: one array is needed");
  endif
  name = class (X);
endfunction

%!assert (underlyingType (gpudata (int8 ([1 2]))), "int8")
%!error id=gpuminmax:invalid-call underlyingType ()
