classdef gpudata

  ## -*- texinfo -*-
  ## @deftypefn  {} {@var{G} =} gpudata (@var{A})
  ## @deftypefnx {} {@var{A} =} gather (@var{G})
  ## Keep a copy of @var{A} on the GPU, so that many reductions pay for one
  ## upload.  @code{gather} brings it back.
  ##
  ## The package's functions take a @code{gpudata}, as the array or as the operand
  ## of @qcode{"plus"} or @qcode{"minus"}, and return ordinary arrays.  @code{min},
  ## @code{max}, @code{bounds}, @code{cummin} and @code{cummax} call them.
  ##
  ## A @code{gpudata} never changes, and stays real or complex as it was made.
  ## @code{size}, @code{numel}, @code{ndims}, @code{length}, @code{isempty},
  ## @code{isreal} and @code{underlyingType} describe it.  @code{reshape},
  ## @code{@var{G}(:)} and a run of whole columns or pages, such as
  ## @code{@var{G}(:, 3:9)}, share its memory, which is freed when the last of
  ## them goes.  Anything else, @code{save} too, needs @code{gather} first.
  ## Octave takes any object as false in an @code{if}, without an error.  After
  ## @code{clear functions} it forgets the methods of existing objects, and only
  ## the package's functions can still use them.
  ##
  ## Without a card, or under the @qcode{"cpu"} backend, it keeps @var{A} on the
  ## host, so scripts run unchanged.
  ##
  ## @seealso{gpumin, gpumax, gpubounds, gpuminmax}
  ## @end deftypefn

  ## The gateway reads `host` and `place`.
  properties (Access = private)
    host     # the whole array, or one element of it if it is on the card
    place    # [id on the card or 0, offset in elements, extents]
    keeper   # frees the card's memory
  endproperties

  methods

    function G = gpudata (varargin)
      if (nargin == 1 && isa (varargin{1}, "gpudata"))
        G = varargin{1};
        return;
      endif
      [id, A] = __gpuminmax__ ("gpudata", 2, varargin{:});
      if (id == 0)
        G.host = A;
      else
        ## A handle still works after `pkg unload`.
        gateway = @__gpuminmax__;
        G.keeper = onCleanup (@() gateway ("release", 0, id));
        G.host = A(1);
        if (iscomplex (A))
          G.host = cast (1i, class (A));
        endif
      endif
      G.place = [id, 0, size(A)];
    endfunction

    function A = gather (G)
      if (G.place(1) == 0 && isequal (size (G), size (G.host)))
        A = G.host;
      else
        A = __gpuminmax__ ("gather", 1, G);
      endif
    endfunction

    function varargout = min (varargin)
      [varargout{1:nargout}] = __gpuminmax__ ("min", nargout, varargin{:});
    endfunction

    function varargout = max (varargin)
      [varargout{1:nargout}] = __gpuminmax__ ("max", nargout, varargin{:});
    endfunction

    function varargout = cummin (varargin)
      [varargout{1:nargout}] = __gpuminmax__ ("cummin", nargout, varargin{:});
    endfunction

    function varargout = cummax (varargin)
      [varargout{1:nargout}] = __gpuminmax__ ("cummax", nargout, varargin{:});
    endfunction

    function varargout = bounds (varargin)
      [varargout{1:nargout}] = __gpuminmax__ ("bounds", nargout, varargin{:});
    endfunction

    function varargout = size (G, varargin)
      extents = G.place(3:end);
      if (nargin > 1)
        dims = [varargin{:}];
        if (! are_whole (dims, 1))
          error ("gpuminmax:invalid-dim", "size: DIM must be a valid dimension");
        endif
        extents = [extents, 1](min (dims, numel (extents) + 1));
      endif
      if (nargout <= 1)
        varargout = {extents};
      else
        varargout = num2cell (folded (extents, nargout));
      endif
    endfunction

    function n = numel (G, varargin)
      ## With indices, Octave is asking how many values G(...) gives.
      n = merge (nargin == 1, prod (size (G)), 1);
    endfunction

    function n = ndims (G)
      n = numel (size (G));
    endfunction

    function n = length (G)
      n = max (size (G)) * ! isempty (G);
    endfunction

    function n = end (G, k, count)
      n = folded (size (G), count)(k);
    endfunction

    function tf = isempty (G)
      tf = any (size (G) == 0);
    endfunction

    function tf = size_equal (varargin)
      sizes = cellfun (@(x) {size(x)}, varargin);
      tf = isequal (sizes{1}, sizes{:});
    endfunction

    function tf = isreal (G)
      tf = isreal (G.host);
    endfunction

    function tf = iscomplex (G)
      tf = iscomplex (G.host);
    endfunction

    function name = underlyingType (G)
      name = class (G.host);
    endfunction

    function text = disp (G)
      text = sprintf ("  %s %s%s gpudata on the %s\n",
                      sprintf ("%dx", size (G))(1:end-1),
                      merge (iscomplex (G), "complex ", ""), underlyingType (G),
                      merge (G.place(1) > 0, "GPU", "host"));
      if (nargout == 0)
        puts (text);
        clear text;
      endif
    endfunction

    function G = reshape (G, varargin)
      open = cellfun (@isempty, varargin);
      varargin(open) = 1;
      extents = cellfun (@(x) {double(x(:)')}, varargin(cellfun (@isnumeric, varargin)));
      extents = [extents{:}];
      if (numel (extents) < 2 || nnz (open) > 1 || ! are_whole (extents, 0)
          || ! any (numel (varargin) == [1, numel(extents)]))
        error ("gpuminmax:invalid-call",
               "reshape: give two or more whole extents, and at most one []");
      endif
      extents(open) = floor (numel (G) / max (prod (extents), 1));
      if (prod (extents) != numel (G))
        error ("gpuminmax:nonconformant", "reshape: %d elements cannot fill %s",
               numel (G), sprintf ("%dx", extents)(1:end-1));
      endif
      G = viewed (G, 0, extents);
    endfunction

    function [G, varargout] = subsref (G, steps)
      for step = steps
        if (! strcmp (step.type, "()"))
          refuse ("this kind of indexing");
        elseif (! isempty (step.subs))
          [offset, extents] = locate (size (G), step.subs);
          G = viewed (G, offset, extents);
        endif
      endfor
    endfunction

    function x = plus (varargin), refuse ("plus"); endfunction
    function x = minus (varargin), refuse ("minus"); endfunction
    function x = times (varargin), refuse ("times"); endfunction
    function x = mtimes (varargin), refuse ("mtimes"); endfunction
    function x = rdivide (varargin), refuse ("rdivide"); endfunction
    function x = ldivide (varargin), refuse ("ldivide"); endfunction
    function x = mrdivide (varargin), refuse ("mrdivide"); endfunction
    function x = mldivide (varargin), refuse ("mldivide"); endfunction
    function x = power (varargin), refuse ("power"); endfunction
    function x = mpower (varargin), refuse ("mpower"); endfunction
    function x = uminus (varargin), refuse ("uminus"); endfunction
    function x = uplus (varargin), refuse ("uplus"); endfunction
    function x = eq (varargin), refuse ("eq"); endfunction
    function x = ne (varargin), refuse ("ne"); endfunction
    function x = lt (varargin), refuse ("lt"); endfunction
    function x = le (varargin), refuse ("le"); endfunction
    function x = gt (varargin), refuse ("gt"); endfunction
    function x = ge (varargin), refuse ("ge"); endfunction
    function x = and (varargin), refuse ("and"); endfunction
    function x = or (varargin), refuse ("or"); endfunction
    function x = not (varargin), refuse ("not"); endfunction
    function x = transpose (varargin), refuse ("transpose"); endfunction
    function x = ctranspose (varargin), refuse ("ctranspose"); endfunction
    function x = colon (varargin), refuse ("colon"); endfunction
    function x = horzcat (varargin), refuse_brackets (); endfunction
    function x = vertcat (varargin), refuse_brackets (); endfunction
    function x = cat (varargin), refuse ("cat"); endfunction
    function x = subsasgn (varargin), refuse ("subsasgn"); endfunction
    function x = subsindex (varargin), refuse ("subsindex"); endfunction
    function x = double (varargin), refuse ("double"); endfunction
    function x = single (varargin), refuse ("single"); endfunction
    function x = logical (varargin), refuse ("logical"); endfunction
    function x = abs (varargin), refuse ("abs"); endfunction
    function x = sum (varargin), refuse ("sum"); endfunction
    function x = any (varargin), refuse ("any"); endfunction
    function x = all (varargin), refuse ("all"); endfunction
    function x = isequal (varargin), refuse ("isequal"); endfunction
    function x = isnan (varargin), refuse ("isnan"); endfunction
    function x = real (varargin), refuse ("real"); endfunction
    function x = imag (varargin), refuse ("imag"); endfunction
    function x = sort (varargin), refuse ("sort"); endfunction
    function x = permute (varargin), refuse ("permute"); endfunction

  endmethods

  methods (Access = private)

    function G = viewed (G, offset, extents)
      rank = max ([2, find(extents != 1)]);
      G.place = [G.place(1), G.place(2) + offset, [extents, 1](1:rank)];
    endfunction

  endmethods

endclassdef

function refuse (what)
  error ("gpuminmax:gather-first",
         "gpudata: %s needs an ordinary array; call gather first", what);
endfunction

## Octave replaces an error from inside [...] with its own, so warn as well.
function refuse_brackets ()
  try
    refuse ("concatenation");
  catch failure
    warning ("off", "backtrace", "local");
    warning (failure.identifier, "%s", failure.message);
    rethrow (failure);
  end_try_catch
endfunction

function tf = are_whole (x, lowest)
  tf = isnumeric (x) && isreal (x) && all (x(:) >= lowest & x(:) == fix (x(:)));
endfunction

## The extents as COUNT indices see them.
function extents = folded (extents, count)
  extents(end+1:count) = 1;
  extents = [extents(1:count-1), prod(extents(count:end))];
endfunction

## Whole dimensions, then at most one run, then single places: that is what lies
## together in memory.
function [offset, extents] = locate (whole, subs)
  whole = extents = folded (whole, numel (subs));
  firsts = ones (size (whole));
  for k = find (! strcmp (subs, ":"))
    index = subs{k};
    if (islogical (index))
      index = find (index);
    endif
    extents(k) = numel (index);
    if (extents(k) > 2 && any (strfind (typeinfo (index), "range")))
      ## Its ends and step tell all, and it is not expanded.
      is_run = index(2) - index(1) == 1;
      index = [index(1), index(end)];
    else
      is_run = isnumeric (index) && all (diff (double (index(:))) == 1);
    endif
    if (! are_whole (index, 1) || any (index(:) > whole(k)))
      error ("gpuminmax:invalid-range",
             "gpudata: index %d must hold whole numbers from 1 to %d", k, whole(k));
    elseif (isscalar (subs) || ! is_run)
      refuse ("this index");
    endif
    firsts(k) = double ([index(1:min (1, end)), 1](1));
  endfor
  cut = find (extents != whole, 1);
  if (any (cut == 1) || any (extents(cut+1:end) > 1))
    refuse ("an index that is not a run of whole columns or pages");
  endif
  offset = all (extents) * sum ((firsts - 1) .* cumprod ([1, whole(1:end-1)]));
endfunction

%!demo
%! ## One upload serves every call.
%! G = gpudata (magic (6))
%! [v, i] = max (G, [], 2);
%! [lo, hi] = bounds (G(:, 2:3), "all")

%!assert (gather (gpudata (magic (3))), magic (3))
%!assert (nthargout (1:2, @min, gpudata ([4 2 2])), {2, 2})
%!error <call gather first> gpudata (1) + 1
