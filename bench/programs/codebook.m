## Vector quantisation of image blocks: Lloyd's method, with distances as sums.
function [out, seconds] = codebook (wrap, scale)
  rand ("state", 21); n = round (30000 * scale); d = 16; k = 64;
  blocks = rand (n, d);
  t0 = tic;
  X = wrap (blocks);
  book = blocks(1:k,:);
  for pass = 1:6
    [miss, code] = min (sum ((X - permute (book, [3 2 1])) .^ 2, 2), [], 3);
    for c = 1:k
      book(c,:) = mean (blocks(code == c,:), 1);
    endfor
  endfor
  out = {gather(code), gather(book), gather(mean (miss))};
  seconds = toc (t0);
endfunction
