## text = random_function (name, is_exact)
## The definition of a random function [u, v] = NAME (x, y, p) of scalars, with
## branches and loops.  Unless IS_EXACT, it also calls the math library.

function text = random_function (name, is_exact)
  text = sprintf ("function [u, v] = %s (x, y, p)\nu = x; v = y;\n%send", name,
                  statements (2, is_exact));
endfunction

function text = statements (depth, is_exact)
  text = "";
  for k = 1:randi (2)
    body = @() statements (depth - 1, is_exact);
    test = @() condition (1, is_exact);
    switch (randi (merge (depth > 0, 8, 2)))
      case {1, 2}
        line = [pick({"u = ", "v = ", "u += "}), value(2, is_exact), ";"];
      case 3
        line = ["if " test() "\n" body() "end"];
      case 4
        line = ["if " test() "\n" body() "else\n" body() "end"];
      case 5
        line = ["if " test() "\n" body() "elseif " test() "\n" body() "end"];
      case 6
        line = ["for k = 1:2\n" statements(0, is_exact) "end"];
      case 7
        line = ["if " test() "\n" pick({"return", "v = -v; return"}) "\nend"];
      case 8
        line = ["if (u > 0)\nu = " guarded(is_exact) ";\nend"];
    endswitch
    text = [text line "\n"];
  endfor
endfunction

function text = guarded (is_exact)
  text = merge (is_exact, "sqrt (u)",
                pick ({"log (u)", "u ^ 0.3", "u ^ p", "u ^ y"}));
endfunction

function text = condition (depth, is_exact)
  if (depth > 0 && rand () < 0.4)
    text = [pick({"(", "! ("}), condition(0, is_exact), ...
            pick({" && ", " || ", " & ", " | "}), condition(0, is_exact), ")"];
  else
    text = ["(" pick({"x", "y", "u", "v"}), ...
            pick({" < ", " >= ", " > ", " == ", " != "}), ...
            value(1, is_exact), ")"];
  endif
  text = ["(" text ")"];
endfunction

function text = value (depth, is_exact)
  if (depth == 0 || rand () < 0.2)
    text = pick ({"x", "y", "u", "v", "p", "u", "v", "2", "0.5"});
    return;
  endif
  forms = {"(A + B)", "(A - B)", "(A * B)", "(A / B)", "(-A)", "abs (A)", ...
           "floor (A)", "round (A)", "sign (A)", "mod (A, B)", "rem (A, 3)", ...
           "(max (A, B) + 0)", "(min (A, B) + 0)", "((A > 1) * B)"};
  if (! is_exact)
    forms = [forms, {"(A ^ 2)", "(A ^ -1)", "(A .^ 3)", "exp (A / 9)", ...
                     "hypot (A, B)", "atan (A)", "log1p (abs (A))"}];
  endif
  text = strrep (strrep (pick (forms), "A", value (depth - 1, is_exact)),
                 "B", value (depth - 1, is_exact));
endfunction
