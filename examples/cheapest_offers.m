## Find the cheapest offer for each product, and the shop that makes it.

product = randi (1000, 2e5, 1);
shop = randi (50, 2e5, 1);
price = round (100 + 900 * rand (2e5, 1)) / 10;

[lowest_price, offer] = gpugroupmin (price, product);
best_shop = shop(offer);

printf ("Product 1 is cheapest in shop %d, at %.2f.\n", best_shop(1),
        lowest_price(1));
