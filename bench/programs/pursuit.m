## Matching pursuit: correlate the residual with every atom, take the best.
function [out, seconds] = pursuit (wrap, scale)
  randn ("state", 22); m = 512; n = round (20000 * scale); steps = 400;
  atoms = randn (m, n); signal = randn (m, 1);
  t0 = tic;
  D = wrap (atoms);
  D = D ./ sqrt (sum (D .^ 2));
  r = signal; chosen = zeros (steps, 1);
  for s = 1:steps
    c = D' * r;
    [~, chosen(s)] = max (abs (c));
    r = r - c(chosen(s)) * D(:,chosen(s));
  endfor
  out = {gather(chosen(1:100)), norm(gather (r)) < norm(signal)};
  seconds = toc (t0);
endfunction
