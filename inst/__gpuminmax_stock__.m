## -*- texinfo -*-
## @deftypefn {} {@var{X} =} __gpuminmax_stock__ (@var{name}, @dots{})
## Internal: calls Octave's own element-wise function @var{name}, for classes
## that no backend supports.  Errors get the package's identifiers.
## @end deftypefn

function X = __gpuminmax_stock__ (name, varargin)
  try
    X = feval (name, varargin{:});
  catch failure
    kind = "wrong-type";
    if (any (strcmp (failure.identifier,
                     {"Octave:bad-alloc", "Octave:out-of-memory"})))
      kind = "out-of-memory";
    endif
    error (["gpuminmax:" kind], "%s: %s", name,
           regexprep (failure.message, '^m(in|ax): ', ""));
  end_try_catch
endfunction

%!assert (__gpuminmax_stock__ ("plus", int64 (1), 2), int64 (3))
%!error id=gpuminmax:wrong-type
%! __gpuminmax_stock__ ("plus", int8 (1), int16 (1))
