## Saving over a life: a utility cube stored through a mask, backward induction.
function [out, seconds] = lifecycle (wrap, scale)
  n = round (1000 * sqrt (scale)); m = 7; ages = 60; disc = 0.96;
  wage = linspace (0.3, 2, m); P = (eye (m) + 1 / m) / 2;
  assets = linspace (0, 30, n)';
  t0 = tic;
  a = wrap (assets);
  U = zeros (n, n, m);
  for z = 1:m
    c = wage(z) + 1.03 * a * ones (1, n) - ones (n, 1) * a';
    u = -Inf (n);
    u(c > 0) = -1 ./ c(c > 0);
    U(:,:,z) = u;
  endfor
  V = zeros (n, m); policy = zeros (n, m, ages);
  for age = ages:-1:1
    EV = V * P';
    for z = 1:m
      [V(:,z), policy(:,z,age)] = max (U(:,:,z) + disc * EV(:,z)', [], 2);
    endfor
  endfor
  out = {gather(V)};
  seconds = toc (t0);
endfunction
