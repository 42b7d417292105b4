## numbers = figures (output, key, count)
## The first COUNT numbers on the line of OUTPUT that starts with KEY, or NaN.

function numbers = figures (output, key, count)
  line = regexp (output, ["(?<=^" key " )[^\n]+"], "match", "once",
                 "lineanchors");
  numbers = [str2double(strsplit (line)), NaN(1, count)](1:count);
endfunction
