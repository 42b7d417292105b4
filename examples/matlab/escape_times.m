function count = escape_times(n)
% The Mandelbrot set on an N x N grid.  The loop has a fixed length, so each
% step at which a point can escape is one path.

x = gpuArray.linspace(-2, 1, n);
y = gpuArray.linspace(-1.5, 1.5, n)';
count = gather(arrayfun(@escape, x, y));
end

function step = escape(x0, y0)
x = 0;
y = 0;
for step = 1:50
    next = x * x - y * y + x0;
    y = 2 * x * y + y0;
    x = next;
    if x * x + y * y > 4
        break
    end
end
end
