## -*- texinfo -*-
## @deftypefn {} {[@var{A}, @var{B}, @dots{}] =} gather (@var{G}, @var{H}, @dots{})
## Return each @code{gpudata} as an ordinary array, and anything else as it is.
## @seealso{gpudata}
## @end deftypefn

function varargout = gather (varargin)
  if (max (nargout, 1) != nargin)
    error ("gpuminmax:invalid-call", "gather: give as many outputs as inputs");
  endif
  ## Once a gpudata exists, a method of each array class unwraps the arguments
  ## first.  Octave calls no such method if one of them is, say, a cell.
  varargout = varargin;
  for k = find (cellfun (@(x) isa (x, "gpudata"), varargin))
    varargout{k} = __gpuminmax__ ("gather", 1, varargin{k});
  endfor
endfunction

%!assert (gather ([1 2]), [1 2])
%!assert (nthargout (1:2, @gather, "a", {1}), {"a", {1}})
%!assert (! isa (nthargout (2, @gather, {1}, gpudata ([1 2])), "gpudata"))
%!error id=gpuminmax:invalid-call gather (1, 2)
