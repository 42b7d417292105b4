## Stereo matching: a cost volume filled page by page, then min-sum messages.
function [out, seconds] = stereo (wrap, scale)
  rand ("state", 24); h = round (300 * sqrt (scale)); w = 400; levels = 32;
  left = randi (255, h, w, "int32"); right = circshift (left, -5, 2);
  t0 = tic;
  L = wrap (left); R = wrap (right);
  cost = zeros (h, w, levels, "int32");
  for d = 1:levels
    cost(:,:,d) = min (abs (L - circshift (R, d - 1, 2)), 40);
  endfor
  belief = cost;
  for sweep = 1:12
    best = min (belief, [], 3);
    message = min (belief - best, 15);
    belief = cost + circshift (message, 1, 1) + circshift (message, -1, 2);
  endfor
  [~, depth] = min (belief, [], 3);
  out = {gather(depth)};
  seconds = toc (t0);
endfunction
