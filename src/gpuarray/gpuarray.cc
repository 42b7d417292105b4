#include "gpuarray/gpuarray.h"

#include <octave/oct.h>

#include <octave/interpreter.h>

#include "gpuarray/arrayfun.hh"
#include "gpuarray/constructors.hh"
#include "octave/overloads.hh"

using namespace gm;

bool gm_has_gpuarray() {
  return Gpudata::is_gpuarray;
}

void gm_set_gpuarray(bool is_on) {
  // It is remembered, since the package may have left the path by the time that
  // the names are turned off.
  static std::string folder;
  octave::interpreter &interpreter = *octave::interpreter::the_interpreter();
  if (is_on) {
    install_type();
    folder =
        function_on_path("gpudata").function_value()->dir_name() + "/matlab";
    interpreter.feval("addpath", ovl(folder));
  } else if (Gpudata::is_gpuarray) {
    interpreter.feval("rmpath", ovl(folder));
  }
  if (is_on != Gpudata::is_gpuarray) {
    extend_constructors(is_on);
    extend_arrayfun(is_on);
    Gpudata::is_gpuarray = is_on;
  }
}
