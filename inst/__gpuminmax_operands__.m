## -*- texinfo -*-
## @deftypefn {} {@var{C} =} __gpuminmax_operands__ (@var{name}, @var{A}, @var{B}, @var{nanflag}, @var{if_real}, @var{if_complex})
## Internal: the element-wise @var{name}, @qcode{"min"} or @qcode{"max"}, of two
## operands with a NaN flag and a comparison method, which Octave's own lacks
## before version 11.
## @end deftypefn

function C = __gpuminmax_operands__ (name, A, B, nanflag, if_real, if_complex)
  search = str2func (["gpu" name]);
  is_complex = iscomplex (A) || iscomplex (B);
  method = merge (is_complex, if_complex, if_real);
  is_lazy = (isa (A, "gpudata") || isa (B, "gpudata")) ...
            && ! issparse (A) && ! issparse (B);
  if (is_lazy && ! is_complex && strcmp (method, "real"))
    C = search (as_numbers (A), as_numbers (B));
    if (strcmp (nanflag, "includenan") && isfloat (C))
      C(isnan (A) | isnan (B)) = NaN;
    endif
    return;
  endif

  [A, B] = gather (A, B);
  type = class (__gpuminmax_stock__ (name, full (A([])), full (B([]))));
  if (is_complex && ! any (strcmp (type, {"single", "double"})))
    error ("gpuminmax:wrong-type",
           "gpu%s: integers cannot be compared with complex numbers", name);
  endif
  choose = @(a, b) better (search, cast (full (a), type), cast (full (b), type),
                           {nanflag, "ComparisonMethod", method});
  if (any (strcmp (type, {"double", "logical"}))
      && (stays_sparse (A, B) || stays_sparse (B, A)))
    C = choose_stored (choose, A, B);
  else
    C = choose (A, B);
  endif
endfunction

## Converts characters to double, as the builtin compares them as signed bytes.
function X = as_numbers (X)
  if (ischar (X))
    X = double (X);
  endif
endfunction

## Broadcasts A and B, stacks them along a new dimension and reduces along it,
## since the reduction accepts the options.
function C = better (search, A, B, options)
  dims = 1:builtin ("max", ndims (A), ndims (B));
  [a, b] = deal (size (A, dims), size (B, dims));
  if (any (a != b & a != 1 & b != 1))
    error ("gpuminmax:nonconformant",
           "%s: nonconformant arguments (op1 is %s, op2 is %s)",
           func2str (search), sprintf ("%dx", size (A))(1:end-1),
           sprintf ("%dx", size (B))(1:end-1));
  endif
  C = search (cat (dims(end) + 1, repmat (A, merge (a == 1, b, 1)),
                   repmat (B, merge (b == 1, a, 1))), [], dims(end) + 1,
              options{:});
endfunction

function answer = stays_sparse (S, other)
  answer = issparse (S) ...
           && (isscalar (other) || (issparse (other) && size_equal (S, other)));
endfunction

function C = choose_stored (choose, A, B)
  operands = {A, B};
  unstored = operands;
  matrices = find (! cellfun (@isscalar, operands));
  if (isempty (matrices))
    C = sparse (choose (A, B));
    return;
  endif
  stored = operands{matrices(1)} != 0 | operands{matrices(end)} != 0;
  for k = matrices
    [operands{k}, unstored{k}] = deal (operands{k}(stored)(:), 0);
  endfor
  [row, column] = find (stored);
  C = sparse (row, column, choose (operands{:}), rows (stored),
              columns (stored));
  rest = choose (unstored{:});
  if (rest != 0)
    C(! stored) = rest;
  endif
endfunction

%!assert (__gpuminmax_operands__ ("min", [1 NaN], [-3; 0], "includenan", "abs",
%!                                "abs"), [1 NaN; 0 NaN])
