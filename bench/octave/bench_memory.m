## bench_memory (backend)
## The peak memory of a call beyond its input and outputs, from empty caches but
## with CUDA started, over shapes that strain it in different ways.

function bench_memory (backend)
  A = zeros (2^31, 1, "uint8");
  ## Extents, and the dimensions to reduce.
  calls = {[2^31 1], 1; [64 2^25], 1; [2^25 64], 2; [16 2^20 128], [1 3]};
  host = card = NaN (1, rows (calls));
  for k = 1:rows (calls)
    gpuminmax ("reset");
    gpuminmax ("backend", backend);
    v = i = [];
    card_before = card_mib (backend);
    forget_peak ();
    before = status_mib ("VmRSS");
    [v, i] = gpumin (reshape (A, calls{k, 1}), [], calls{k, 2});
    host(k) = status_mib ("VmHWM") - before - (sizeof (v) + sizeof (i)) / 2^20;
    card(k) = card_mib (backend) - card_before;
  endfor
  measure = sprintf ("Extra memory for 2 GiB under \"%s\"", backend);
  summary ([measure ", host"], max (host, 0), "highest", "%.0f MiB");
  summary ([measure ", card"], card, "highest", "%.0f MiB");
endfunction

function forget_peak ()
  file = fopen ("/proc/self/clear_refs", "w");
  fputs (file, "5");
  fclose (file);
endfunction

function mib = status_mib (field)
  kib = regexp (fileread ("/proc/self/status"), [field ':\s*(\d+)'], "tokens",
                "once");
  mib = str2double (kib) / 1024;
endfunction

## The work space is kept after the call, so what is in use then is the peak.
function mib = card_mib (backend)
  mib = NaN;
  if (strcmp (backend, "gpu"))
    [~, text] = system (
      "nvidia-smi --query-gpu=memory.used --format=csv,noheader,nounits");
    mib = sum (sscanf (text, "%f"));
  endif
endfunction
