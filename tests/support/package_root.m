## The folder that holds examples/, in the source tree or as installed.

function folder = package_root ()
  folder = fileparts (which ("gpumin"));
  if (! isfolder (fullfile (folder, "examples")))
    folder = fileparts (folder);
  endif
endfunction
