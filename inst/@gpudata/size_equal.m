## Whether all have one size.

function tf = size_equal (varargin)
  sizes = cellfun (@(x) {size(x)}, varargin);
  tf = isequal (sizes{1}, sizes{:});
endfunction
