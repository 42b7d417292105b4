## -*- texinfo -*-
## @deftypefn {} {[@var{A}, @var{B}, @dots{}] =} gather (@var{G}, @var{H}, @dots{})
## Return each @code{gpudata} as an ordinary array, and anything else as it is.
## @seealso{gpudata}
## @end deftypefn

## With a gpudata among the arguments, Octave calls the method instead.
function varargout = gather (varargin)
  if (max (nargout, 1) != nargin)
    error ("gpuminmax:invalid-call", "gather: give as many outputs as inputs");
  endif
  varargout = varargin;
endfunction

%!assert (gather ([1 2]), [1 2])
%!assert (nthargout (1:2, @gather, "a", {1}), {"a", {1}})
%!error id=gpuminmax:invalid-call gather (1, 2)
