## -*- texinfo -*-
## @deftypefn {} {[@var{v}, @var{i}] =} __gpuminmax_merged__ (@var{name}, @var{A}, @var{merged}, @var{linear}, @dots{})
## Internal: @var{name}, @qcode{"gpucummin"} or @qcode{"gpucummax"}, along
## several dimensions.  Those that the mask @var{merged} marks are reshaped into
## the lowest of them.
## @end deftypefn

function [v, i] = __gpuminmax_merged__ (name, A, merged, linear, varargin)
  extents = size (A);
  dims = find (merged);
  lowest = find ([merged, true], 1);
  [before, after] = deal (1:lowest - 1,
                          find (! merged & (1:ndims (A)) > lowest));
  result_size = [extents, 1];
  result_size(dims) = 1;
  result_size(lowest) = prod (extents(dims));
  if (any (diff (dims) > 1))
    A = permute (A, [before, dims, after]);
  endif
  [found{1:nargout}] = feval (name, reshape (A, result_size), lowest,
                              varargin{:});
  [v, i] = found{[1, end]};

  ## Convert to linear indices into A.  With "keep", I is a gpudata, and this
  ## arithmetic becomes one lazy expression.
  if (linear && nargout > 1 && ! isempty (i))
    steps = cumprod ([1, extents]);
    rest = i - 1;
    i = 1;
    for dim = [before, after]
      i = i + reshape ((0:extents(dim) - 1) * steps(dim),
                       [ones(1, dim - 1), extents(dim), 1]);
    endfor
    i = i + rest * steps(lowest);
    for k = find (diff (dims) > 1)(:)'
      gap = steps(dims(k + 1)) - steps(dims(k) + 1);
      i += floor (rest / prod (extents(dims(1:k)))) * gap;
    endfor
  endif
endfunction

%!assert (nthargout (1:2, @__gpuminmax_merged__, "gpucummin", [4 1; 2 3],
%!                   [false true], true), {[4 1; 2 2], [1 3; 2 2]})
