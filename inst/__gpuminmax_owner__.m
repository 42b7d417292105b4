## -*- texinfo -*-
## @deftypefn {} {@var{owner} =} __gpuminmax_owner__ (@var{id})
## Internal: a value that frees a resident array when its last copy goes.
## @end deftypefn

function owner = __gpuminmax_owner__ (id)
  ## A handle still works after `pkg unload`.
  gateway = @__gpuminmax__;
  owner = onCleanup (@() gateway ("release", 0, id));
endfunction

%!assert (class (__gpuminmax_owner__ (2^52)), "onCleanup")
