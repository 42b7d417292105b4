## -*- texinfo -*-
## @deftypefn {} {@var{X} =} __gpuminmax_form__ (@var{caller}, @var{A}, @var{operation}, @var{B}, @var{transform})
## Internal: the stock expression for fused options that no backend fuses.
## @var{operation} and @var{transform} may be empty.
## @end deftypefn

function X = __gpuminmax_form__ (caller, A, operation, B, transform)
  X = on_host (A);
  if (! isempty (operation))
    B = on_host (B);
    if ((isinteger (X) || isinteger (B))
        && (iscomplex (X) || iscomplex (B)
            || (isinteger (X) && isinteger (B) && ! isa (B, class (X)))))
      error ("gpuminmax:wrong-type", "%s: \"%s\" cannot combine %s with %s",
             caller, operation, typeinfo (X), typeinfo (B));
    endif
    X = feval (operation, X, B);
  endif
  if (strcmp (transform, "abs"))
    X = abs (X);
  elseif (strcmp (transform, "abs2"))
    X = real (X) .* real (X) + imag (X) .* imag (X);
  endif
endfunction

function A = on_host (A)
  if (isa (A, "gpudata"))
    A = gather (A);
  endif
endfunction

%!assert (__gpuminmax_form__ ("f", int8 ([5 -9]), "minus", 3, "abs2"), int8 ([4 127]))
%!error <f: "plus" cannot combine> __gpuminmax_form__ ("f", int8 (1), "plus", 1i, "")
