## An ordinary array.  As in Octave, NaN is not true.

function tf = any (G, varargin)
  tf = reduce_truth (@any, @gpumax, G != 0 & ! isnan (G), varargin{:});
endfunction
