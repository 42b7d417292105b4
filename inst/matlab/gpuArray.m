## -*- texinfo -*-
## @deftypefn  {} {@var{G} =} gpuArray (@var{A})
## @deftypefnx {} {@var{G} =} gpuArray.@var{name} (@dots{})
## Return @code{gpudata (@var{A})}, or the result of a constructor as one.
##
## @var{name} is @code{zeros}, @code{ones}, @code{nan}, @code{inf},
## @code{true}, @code{false}, @code{eye}, @code{rand}, @code{randn},
## @code{randi}, @code{colon}, @code{linspace}, @code{logspace} or
## @code{speye}.  A sparse matrix stays Octave's own.
## @seealso{gpudata, gather, isgpuarray}
## @end deftypefn

function G = gpuArray (A)
  ## For gpuArray.zeros (3), Octave calls this with no argument and then indexes
  ## the result.
  if (nargin == 0)
    G = __gpuArray_constructors__ ();
  elseif (isa (A, "gpudata") || issparse (A))
    G = A;
  elseif (isnumeric (A) || islogical (A))
    G = gpudata (full (A));
  else
    error ("gpuminmax:wrong-type",
           "gpuArray: A must be numeric or logical, not %s", class (A));
  endif
endfunction
