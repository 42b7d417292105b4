## -*- texinfo -*-
## @deftypefn {} {[@var{i}, @var{d}] =} __gpuminmax_ties__ (@var{X}, @var{Q}, @var{k}, @dots{})
## Internal: @code{gpuknnsearch} with @qcode{"IncludeTies"}.  A query whose last
## neighbour ties with its @var{k}th is searched again for more.  The remaining
## arguments are the options that choose the distance.
## @end deftypefn

function [i, d] = __gpuminmax_ties__ (X, Q, k, varargin)
  i = d = cell (rows (Q), 1);
  pending = (1:rows (Q))';
  count = k + 1;
  while (! isempty (pending))
    [found, far] = gpuknnsearch (X, Q(pending, :), "K", count, varargin{:});
    [found, far] = deal (gather (found)', gather (far)');
    kept = true (size (far));
    if (k < rows (far))
      kept(k+1:end, :) = far(k+1:end, :) == far(k, :);
    endif
    is_done = ! all (kept, 1) | count >= rows (X);
    kept(:, ! is_done) = false;
    lengths = sum (kept(:, is_done), 1);
    i(pending(is_done)) = mat2cell (found(kept)(:)', 1, lengths);
    d(pending(is_done)) = mat2cell (far(kept)(:)', 1, lengths);
    pending = pending(! is_done);
    count *= 4;
  endwhile
endfunction

%!assert (nthargout (1:2, @__gpuminmax_ties__, [1; 5; 3; 9], [4; 8], 1),
%!        {{[2 3]; 4}, {[1 1]; 1}})
