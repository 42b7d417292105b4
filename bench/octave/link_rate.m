## rate = link_rate ()
## Bytes a second from pinned host memory to the card.

function rate = link_rate ()
  persistent measured = figures (run_kernels ("reductions", {}), "link", 1);
  rate = measured;
endfunction
