## Its size, class and place.

function text = disp (G)
  [sample, is_on_card] = __gpuminmax__ ("describe", 2, G);
  text = sprintf ("  %s %s%s gpudata on the %s\n",
                  sprintf ("%dx", size (G))(1:end-1),
                  merge (iscomplex (sample), "complex ", ""), class (sample),
                  merge (is_on_card, "GPU", "host"));
  if (nargout == 0)
    puts (text);
    clear text;
  endif
endfunction
