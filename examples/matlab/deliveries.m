function [cost, depot, by_air, homes, depots] = deliveries(n)
% The cheapest of 50 depots for each of N homes, by road or by air.

homes = 900 * rand(n, 2, 'single', 'gpuArray');
depots = 900 * gpuArray.rand(50, 2, 'single');
dx = homes(:, 1) - depots(:, 1)';
dy = homes(:, 2) - depots(:, 2)';
has_airport = mod(1:50, 10) == 0;

[fares, flies] = arrayfun(@fare, dx, dy, has_airport);
[cost, depot] = min(fares, [], 2);
by_air = flies((1:n)' + n * (depot - 1));
wait(gpuDevice);
[cost, depot, by_air, homes, depots] = ...
    gather(cost, depot, by_air, homes, depots);
end

function [price, flies] = fare(dx, dy, has_airport)
price = 5 + 0.4 * (abs(dx) + abs(dy));
air = 20 + 0.1 * sqrt(dx * dx + dy * dy);
flies = has_airport && air < price;
if flies
    price = air;
end
end
