## choice = pick (choices)
## One entry of a cell array, at random.

function choice = pick (choices)
  choice = choices{randi(numel (choices))};
endfunction
