## Halve a stack of images by max pooling, and then put each maximum back in its
## place.

images = rand (64, 64, 3, 10, "single");

[pooled, at] = gpumaxfilt (images, 2, "Stride", 2);
unpooled = zeros (size (images), "single");
unpooled(at) = pooled;

printf ("%s became %s.\n", mat2str (size (images)), mat2str (size (pooled)));
