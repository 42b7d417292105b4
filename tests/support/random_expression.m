## [G, A, text] = random_expression (extents, depth)
## A random tree of exact operations and rearrangements, as a gpudata G and as
## Octave's own array A, both of these EXTENTS.  TEXT shows how it was made.

function [G, A, text] = random_expression (extents, depth)
  if (depth == 0)
    type = pick ([repmat({"double", "single"}, 1, 5), ...
                  {"logical", "logical"}, all_classes()(1:12)]);
    A = sample (type, extents, pick ({"spread", "special"}));
    G = gpudata (A);
    text = [type mat2str(extents)];
  else
    grow = pick ({@unary, @binary, @binary, @binary, @chosen, @indexed, ...
                  @permuted, @reshaped, @summed, @joined, @overwritten});
    [G, A, text] = grow (extents, depth - 1);
  endif
endfunction

## Octave 7 and 10 break ties in two-operand min and max one way or the other,
## by shape.
function X = first_on_ties (f, a, b)
  X = f (a, b);
  if (isfloat (X))
    first = cast (a, class (X)) .* ones (size (X));
    X = merge (X == first, first, X);
  endif
endfunction

## Where Octave refuses, we must too.  The tree then goes on without this step,
## as it does if the step turns complex.
function [G, A] = attempt (ours, stock, gpu_args, args)
  try
    A = stock (args{:});
  catch
    fail ("ours (gpu_args{:})");
    G = A = [];
    return;
  end_try_catch
  G = ours (gpu_args{:});
  assert (iscomplex (G), iscomplex (A));
  if (iscomplex (A))
    G = A = [];
  endif
endfunction

function [G, A, text] = unary (extents, depth)
  [H, B, text] = random_expression (extents, depth);
  f = pick ({@uminus, @uplus, @abs, @sign, @floor, @ceil, @round, @fix, ...
             @sqrt, @isnan, @isinf, @isfinite, @real, @imag, @conj, @not, ...
             @double, @single, @int8, @uint16, @int32, @uint32, @int64, ...
             @(x) sqrt (abs (x)), @(x) x .^ 2, @(x) x .^ 3, @(x) x .^ -1, ...
             @(x) 0.3 * x, @(x) x / 7});
  ## The three exact powers multiply even a lone base, where Octave calls pow.
  twice = @(x) f ([x(:), x(:)]);
  [G, A] = attempt (f, @(x) reshape (twice (x)(:, 1), size (x)), {H}, {B});
  [G, A, text] = or_else (G, A, sprintf ("%s (%s)", func2str (f), text), H, B,
                          text);
endfunction

## gpudata (G) would store an expression.
function G = as_gpudata (G)
  if (! isa (G, "gpudata"))
    G = gpudata (G);
  endif
endfunction

function [G, A, text] = or_else (G, A, text, varargin)
  if (isempty (A))
    [G, A, text] = varargin{:};
  endif
endfunction

function [G, A, text] = binary (extents, depth)
  [H, B, left] = random_expression (extents, depth);
  [K, C, right] = ...
    random_expression (max (1, extents .* (rand (size (extents)) < 0.6)),
                       randi (depth + 1) - 1);
  K = pick ({K, C});
  f = stock = pick ({@plus, @minus, @times, @rdivide, @ldivide, @plus, ...
                     @minus, @times, @min, @max, @lt, @le, @gt, @ge, @eq, ...
                     @ne, @and, @or, @xor, @mod, @rem});
  ## Octave hangs on the remainder of a wide intmin by -1.
  is_wide = @(X) isa (X, "int32") || isa (X, "int64");
  if (any (strcmp (func2str (f), {"mod", "rem"}))
      && (is_wide (B) || is_wide (C)))
    f = stock = @minus;
  elseif (any (strcmp (func2str (f), {"min", "max"})))
    stock = @(a, b) first_on_ties (f, a, b);
  endif
  order = randperm (2);
  [G, A] = attempt (f, stock, {H, K}(order), {B, C}(order));
  [G, A, text] = or_else (G, A, sprintf ("%s (%s, %s)", func2str (f),
                                         {left, right}(order){:}), H, B, left);
endfunction

function [G, A, text] = chosen (extents, depth)
  [G, A, text] = random_expression (extents, depth);
  mask = rand (extents) < 0.5;
  x = sample (pick ({class(A), "double"}), [1 1], "special");
  if (ischar (A) || islogical (A))
    return;
  elseif (rand () < 0.5)
    G(anywhere (mask)) = x;
    A(mask) = x;
    text = sprintf ("assign (%s, %s)", text, class (x));
  else
    other = sample (class (A), extents);
    G = merge (gpudata (mask), G, other);
    A = merge (mask, A, other);
    G = as_gpudata (G);
    text = sprintf ("merge (%s)", text);
  endif
endfunction

function [G, A, text] = indexed (extents, depth)
  larger = extents .* randi (2, size (extents)) + randi (2, size (extents)) - 1;
  [G, A, text] = random_expression (larger, depth);
  subs = ...
    arrayfun (@(n, m) {pick({m:-1:m-n+1, 1:floor(m / n):n*floor(m / n), ...
                             randi(m, 1, n), ismember(1:m, randperm (m, n))})},
              extents, larger);
  if (rand () < 0.2)
    subs = {randi(prod (larger), extents)};
  endif
  G = reshape (as_gpudata (G(subs{:})), extents);
  A = reshape (A(subs{:}), extents);
  text = sprintf ("index (%s)", text);
endfunction

function [G, A, text] = summed (extents, depth)
  dim = randi (numel (extents) + 1);
  terms = pick ({2, 3, 5, 9, 40});
  terms = min (terms, ceil (2e5 / prod (extents)));
  [H, B, text] = random_expression ([extents(1:dim-1), terms, extents(dim:end)],
                                    depth);
  f = pick ({@sum, @sum, @prod, @sumsq});
  if (ischar (B) || (isinteger (B) && isequal (f, @sumsq)))
    [H, B] = deal (double (H), double (B));
  endif
  G = reshape (as_gpudata (f (H, dim)), extents);
  A = reshape (f (B, dim), extents);
  text = sprintf ("%s (%s, %d)", func2str (f), text, dim);
endfunction

function [G, A, text] = joined (extents, depth)
  dim = randi (numel (extents));
  [G, A, text] = random_expression (extents, depth);
  [before, after] = deal (repmat ({":"}, size (extents)));
  before{dim} = 1:randi (extents(dim));
  after{dim} = before{dim}(end)+1:extents(dim);
  G = as_gpudata (cat (dim, G(after{:}), G(before{:})));
  A = cat (dim, A(after{:}), A(before{:}));
  text = sprintf ("cat (%d, %s)", dim, text);
endfunction

function [G, A, text] = overwritten (extents, depth)
  [G, A, text] = random_expression (extents, depth);
  to = arrayfun (@(n) {pick({1:n, n:-2:1, randperm(n, ceil (n / 2))})},
                 extents);
  from = cellfun (@(s) {1:numel(s)}, to);
  G(to{:}) = G(from{:});
  A(to{:}) = A(from{:});
  G = as_gpudata (G);
  text = sprintf ("overwrite (%s)", text);
endfunction

function [G, A, text] = permuted (extents, depth)
  order = randperm (numel (extents));
  before(order) = extents;
  [G, A, text] = random_expression (before, depth);
  G = permute (G, order);
  A = permute (A, order);
  text = sprintf ("permute (%s, %s)", text, mat2str (order));
endfunction

function [G, A, text] = reshaped (extents, depth)
  [G, A, text] = random_expression (pick ({extents(randperm (end)), ...
                                           [prod(extents), 1]}), depth);
  G = reshape (G, extents);
  A = reshape (A, extents);
  text = sprintf ("reshape (%s)", text);
endfunction
