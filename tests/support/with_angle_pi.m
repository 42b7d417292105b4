## Z = with_angle_pi (re, im)
## complex (re, im), but with the angle pi in place of -pi.  The rule takes them
## as one, and Octave 11's min does not.

function Z = with_angle_pi (re, im)
  im(atan2 (im, re) == -cast (pi, class (re))) *= -1;
  Z = complex (re, im);
endfunction
