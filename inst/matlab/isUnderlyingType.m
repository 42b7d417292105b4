## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isUnderlyingType (@var{X}, @var{name})
## Return true if the elements of @var{X} have the class @var{name}.
## @seealso{underlyingType}
## @end deftypefn

function tf = isUnderlyingType (X, name)
  if (nargin != 2)
    print_usage ();
  endif
  tf = strcmp (class (X), name);
endfunction
