## -*- texinfo -*-
## @deftypefn {} {@var{X} =} __gpuminmax_stock__ (@var{name}, @dots{})
## Internal: Octave's own element-wise function, for the classes that no backend
## computes, with the package's errors.  @qcode{"subsasgn"} takes a mask, a
## value and an array.
## @end deftypefn

function X = __gpuminmax_stock__ (name, varargin)
  try
    if (strcmp (name, "subsasgn"))
      X = varargin{3};
      X(varargin{1}) = varargin{2};
    else
      X = feval (name, varargin{:});
    endif
  catch failure
    kind = "wrong-type";
    if (any (strfind (failure.message, "NaN to logical")))
      kind = "domain";
    elseif (strcmp (failure.identifier, "Octave:index-out-of-bounds"))
      kind = "invalid-range";
    elseif (any (strcmp (failure.identifier,
                         {"Octave:bad-alloc", "Octave:out-of-memory"})))
      kind = "out-of-memory";
    endif
    error (["gpuminmax:" kind], "%s: %s", name,
           regexprep (failure.message, '^m(in|ax): ', ""));
  end_try_catch
  if (iscomplex (X) && ! any (cellfun (@iscomplex, varargin)))
    error ("gpuminmax:domain",
           "%s: the result would be complex; call gather first", name);
  endif
endfunction

%!assert (__gpuminmax_stock__ ("plus", int64 (1), 2), int64 (3))
%!error id=gpuminmax:wrong-type
%! __gpuminmax_stock__ ("plus", int8 (1), int16 (1))
%!error id=gpuminmax:domain __gpuminmax_stock__ ("sqrt", int64 (-1))
