## `any` or `all` of a logical gpudata, by the SEARCH that gives the same.  They
## differ for empty arrays.

function tf = reduce_truth (stock, search, G, varargin)
  if (isempty (G))
    tf = stock (gather (G), varargin{:});
  elseif (isempty (varargin))
    tf = search (G);
  else
    tf = search (G, [], varargin{:});
  endif
endfunction
