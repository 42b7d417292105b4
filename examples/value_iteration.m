## A growth model solved by value iteration.  The rewards stay on the card, and
## no sweep forms their sum with the discounted values.

capital = linspace (0.05, 5, 1000)';
rewards = log (max (capital .^ 0.33 + 0.9 * capital - capital', 0));
discount = 0.95;

G = gpudata (rewards);
value = zeros (size (capital));
for sweep = 1:100
  [value, policy] = gpumax (G, [], 2, "plus", discount * value');
endfor

printf ("Capital settles at %.2f.\n", capital(find (policy' <= 1:1000, 1)));
