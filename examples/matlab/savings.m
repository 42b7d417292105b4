function [V, policy] = savings(n)
% A household saves against unemployment, and pays tax on high interest income.
% Value iteration on N levels of assets, with Howard's policy steps.

assets = gpuArray.linspace(0, 20, n)';
wage = reshape([0.3 1 1.6], 1, 1, 3);
P = gpuArray([0.5 0.5 0; 0.1 0.8 0.1; 0 0.2 0.8]);
beta = 0.95;

R = arrayfun(@utility, assets, assets', wage, 0.04, 2);
V = zeros(n, 3, 'gpuArray');
offsets = n * gpuArray.colon(0, 3 * n - 1)';
shock = n * repelem((0:2)', n, 1);
for sweep = 1:30
    EV = reshape(V * P', n, 1, 3);
    [V, policy] = max(R + beta * EV, [], 1);
    reward = R(policy(:) + offsets);
    for step = 1:10
        EV = reshape(V, n, 3) * P';
        V = reward + beta * EV(policy(:) + shock);
    end
    V = reshape(V, n, 3);
end
[V, policy] = gather(V, reshape(policy, n, 3));
end

function u = utility(next, now, wage, rate, risk)
c = wage + now + after_tax(rate * now) - next;
if c <= 0
    u = -Inf;
elseif risk == 1
    u = log(c);
else
    u = c^(1 - risk) / (1 - risk);
end
end

function income = after_tax(income)
if income > 0.5
    income = 0.5 + 0.7 * (income - 0.5);
end
end
