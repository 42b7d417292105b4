## -*- texinfo -*-
## @deftypefn {} {@var{name} =} classUnderlying (@var{G})
## Return the class of the elements of @var{G}.
## @seealso{underlyingType}
## @end deftypefn

function name = classUnderlying (G)
  if (nargin != 1)
    print_usage ();
  endif
  name = class (G);
endfunction
