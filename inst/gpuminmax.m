## -*- texinfo -*-
## @deftypefn  {} {} gpuminmax ()
## @deftypefnx {} {@var{info} =} gpuminmax ()
## @deftypefnx {} {@var{value} =} gpuminmax (@var{setting})
## @deftypefnx {} {@var{old} =} gpuminmax (@var{setting}, @var{value})
## @deftypefnx {} {} gpuminmax ("reset")
## @deftypefnx {} {} gpuminmax ("wait")
## @deftypefnx {} {} gpuminmax ("profile", "on")
## @deftypefnx {} {} gpuminmax ("profile", "off")
## @deftypefnx {} {@var{lines} =} gpuminmax ("profile")
## @deftypefnx {} {@var{old} =} gpuminmax ("gpuArray", @var{is_on})
## Report on the GPU, and read or change the package's settings.
##
## @table @asis
## @item @qcode{"backend"}
## @qcode{"auto"} (default) sends large arrays to the card, where that beats
## Octave's own function, and the rest to the CPU@.  If the card fails, it warns
## once and finishes on the CPU@.
## @qcode{"fastest"} takes whichever of the two should finish first, by what it
## has timed on this machine.
## @qcode{"gpu"} uses the card at any size, or raises an error.  @qcode{"cpu"}
## never uses it.  The environment variable @env{GPUMINMAX_BACKEND} gives the
## starting value.
##
## @item @qcode{"threshold"}
## The bytes of input from which an array counts as large, or @qcode{"auto"}
## (default).  A search over pairs also counts its arithmetic.  At 0, even
## a small @code{gpudata} goes to a backend rather than to Octave's operators.
##
## @item @qcode{"device"}
## Which card, from 1.
##
## @item @qcode{"threads"}
## Host threads, from 1 to 1024.  The default is @code{nproc ()}, or a
## container's CPU quota if that is less.
##
## @item @qcode{"memory"}
## The most bytes of the card's memory to use: 1 GiB by default, and at least
## 1 MiB@.  Larger arrays pass through in tiles.  @code{gpudata} arrays do not
## count.
## @end table
##
## With no argument, print a report or return it as a struct.  That holds each
## setting and the fields below, which can also be read by name.
##
## @table @code
## @item available
## @itemx reason
## @itemx name
## Whether the card is usable, why not, and its name.  Asking starts CUDA.
##
## @item version
## The package's version.
##
## @item resident
## Bytes of @code{gpudata} arrays on the card.
##
## @item last
## What ran the last call: @qcode{"gpu"}, @qcode{"cpu"} or @qcode{"octave"}.
## @end table
##
## @qcode{"reset"} restores the starting settings, forgets those timings, and
## frees the memory that is kept between calls.  @code{gpudata} arrays stay
## valid.
##
## A statement whose results stay on the card returns once its work is queued.
## @qcode{"wait"} waits for that work, as a timing should.
##
## @qcode{"profile"} records the package's work between @qcode{"on"} and
## @qcode{"off"}.  Alone, it prints a table or returns a struct array, with the
## costliest line of your code first.  The fields are @code{file}, @code{line},
## @code{seconds}, @code{launches}, @code{uploaded} and @code{downloaded} (in
## bytes), and @code{cause}, the function or operator that forced a download,
## or why @code{arrayfun} ran in Octave.
##
## @qcode{"gpuArray"} with @code{true} runs programs that were written for
## MATLAB's @code{gpuArray}.  It adds MATLAB's names, such as @code{gpuDevice},
## lets @code{zeros} and its relatives take @qcode{"gpuArray"}, and makes
## @code{arrayfun} broadcast and run on the card.  @code{false} or
## @code{pkg unload} undoes this, and @qcode{"reset"} does not.
##
## @seealso{gpumin, gpumax, gpubounds, gpudata}
## @end deftypefn

function varargout = gpuminmax (varargin)
  if (nargin == 0 && nargout == 0)
    print_report (__gpuminmax__ ("gpuminmax", 1));
  else
    [varargout{1:nargout}] = __gpuminmax__ ("gpuminmax", nargout, varargin{:});
  endif
endfunction

function print_report (info)
  if (info.available)
    card = info.name;
  else
    card = ["not available: " info.reason];
  endif
  if (isnumeric (info.threshold))
    info.threshold = sprintf ("%g MiB", info.threshold / 2^20);
  endif
  printf ("gpuminmax %s\n", info.version);
  printf ("  device     %d, %s\n", info.device, card);
  printf ("  backend    %s\n", info.backend);
  printf ("  threshold  %s\n", info.threshold);
  printf ("  threads    %d\n", info.threads);
  printf ("  memory     %g MiB\n", info.memory / 2^20);
  if (! isempty (info.last))
    printf ("  last call  %s\n", info.last);
  endif
endfunction

%!demo
%! gpuminmax ()

%!demo
%! ## Which lines cost time, and which bring an array back to the host.
%! G = gpudata (rand (2000));
%! gpuminmax ("profile", "on");
%! best = max (G + 1);
%! ordered = sort (G + 2);
%! gpuminmax ("profile", "off");
%! gpuminmax ("profile")

%!test
%! info = gpuminmax ();
%! assert (fieldnames (info)', {"backend", "threshold", "device", "threads", ...
%!                              "memory", "available", "reason", "name", ...
%!                              "version", "resident", "last"});
%! assert (isempty (info.reason), info.available);
%! assert (isempty (info.name), ! info.available);

%!assert (regexp (evalc ("gpuminmax ()"), '^gpuminmax \d.*\n  backend '), 1)

%!error <^gpuminmax: unknown setting "thread"> gpuminmax ("thread")
