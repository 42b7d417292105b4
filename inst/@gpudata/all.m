## An ordinary array.  As in Octave, NaN is not false.

function tf = all (G, varargin)
  tf = reduce_truth (@all, @gpumin, G != 0, varargin{:});
endfunction
