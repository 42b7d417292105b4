## -*- texinfo -*-
## @deftypefn {} {} __gpuArray_constructors__ ()
## An object whose fields call the constructors, with or without parentheses.
## @end deftypefn

classdef __gpuArray_constructors__
  methods
    function G = subsref (~, index)
      if (! strcmp (index(1).type, "."))
        error ("gpuminmax:invalid-call", "gpuArray: one array is needed");
      endif
      name = index(1).subs;
      given = {};
      if (numel (index) > 1)
        given = index(2).subs;
      endif
      switch (name)
        case {"zeros", "ones", "nan", "NaN", "inf", "Inf", "true", "false", ...
              "eye", "rand", "randn", "randi"}
          G = feval (name, given{:}, "gpuArray");
        case {"colon", "linspace", "logspace", "speye"}
          G = gpuArray (feval (name, given{:}));
        otherwise
          error ("gpuminmax:invalid-call",
                 "gpuArray: there is no constructor gpuArray.%s", name);
      endswitch
      if (numel (index) > 2)
        G = subsref (G, index(3:end));
      endif
    endfunction
  endmethods
endclassdef
