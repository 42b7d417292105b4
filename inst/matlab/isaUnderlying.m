## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isaUnderlying (@var{G}, @var{name})
## Return true if the elements of @var{G} have the class @var{name}, or one of
## a category such as @qcode{"float"}.
## @seealso{isUnderlyingType}
## @end deftypefn

function tf = isaUnderlying (G, name)
  if (nargin != 2)
    print_usage ();
  endif
  tf = isa (G, name);
endfunction
