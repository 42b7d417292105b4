#include "octave/bridge.h"

#include <octave/oct.h>

#include <octave/interpreter.h>
#include <octave/mxarray.h>

// This needs the class mxArray.
#include <octave/mexproto.h>

#include "octave/elementwise.hh"
#include "octave/host_pool.hh"
#include "octave/matmul.hh"
#include "octave/operand_cache.hh"
#include "octave/overloads.hh"
#include "octave/profile.hh"

extern "C" {
#include "base/system.h"
#include "cpu/cpu.h"
#include "graph/materialize.h"
#include "graph/scheduler.h"
}

using namespace gm;

namespace {

// Octave frees only the mxArrays that the MEX API made.  So this one is put in
// a cell from mxCreateCellMatrix, and is freed with the cell.
mxArray *until_call_ends(const octave_value &value) {
  mxArray *holder = mxCreateCellMatrix(1, 1);
  auto *array = new mxArray(true, value);
  mxSetCell(holder, 0, array);
  return array;
}

// From Octave 10, converting an array that MEX code made steals its memory and
// leaves it with a stale pointer.  So a copy is converted instead, and
// destroyed before that address can be reused.
octave_value to_value(const mxArray *array) {
  if (array->is_octave_value())
    return array->as_octave_value();
  const std::unique_ptr<mxArray> copy(array->dup());
  return copy->as_octave_value();
}

gm_status new_host_array(gm_array_type type, gm_size size,
                         gm_host_array *array) {
  GM_TRY(gm_check_room(gm_size_count(size) * double(gm_type_bytes(type))));
  *array = share(new_array(type, size), type);
  return GM_OK;
}

} // namespace

void gm_attach_session(gm_session *own) {
  session = own;
  session->warn = gm_warn_of_fallback;
  session->runtime.poll = gm_poll_for_interrupt;
  session->runtime.new_array = new_host_array;
  gm_host_blas = multiply_by_host_blas;
  release_dropped_nodes();
}

void gm_empty_caches() {
  empty_operand_cache();
  empty_host_pool();
}

void gm_set_profiling(bool is_on) {
  is_on ? start_profile() : stop_profile();
}

mxArray *gm_profile() {
  return until_call_ends(profile_rows());
}

bool gm_is_gpudata(const mxArray *value) {
  return Gpudata::is_registered() && value->is_octave_value() &&
         Gpudata::in(to_value(value));
}

gm_node *gm_new_node_of(const mxArray *value) {
  const octave_value x = to_value(value);
  const Gpudata *gpudata = Gpudata::in(x);
  return gpudata ? gm_retain(gpudata->node()) : new_leaf(x, false).release();
}

gm_node *gm_new_operand_of(const mxArray *value) {
  return operand_of(to_value(value)).release();
}

mxArray *gm_wrap(const mxArray *value) {
  install_type();
  return until_call_ends(wrap(to_value(value)));
}

mxArray *gm_wrap_node(gm_node *node) {
  install_type();
  return until_call_ends(wrap(Node(gm_retain(node))));
}

mxArray *gm_new_gpudata(const mxArray *value) {
  install_type();
  octave_value x = to_value(value).storable_value();
  if (!is_operand(x))
    return until_call_ends(x);
  if (!Gpudata::in(x))
    x = new Gpudata(x);
  const Gpudata &gpudata = *Gpudata::in(x);
  session->last = GM_CPU;
  if (!gpudata.has_values() || !gm_is_small(session, double(x.numel())))
    gm_require(gm_materialize_on_device(session, gpudata.node()));
  return until_call_ends(x);
}

mxArray *gm_unwrap(const mxArray *value) {
  return gm_is_gpudata(value) ? until_call_ends(unwrap(to_value(value)))
                              : const_cast<mxArray *>(value);
}

mxArray *gm_values_of(gm_node *node) {
  return until_call_ends(Gpudata(Node(gm_retain(node)), '"').values());
}

mxArray *gm_new_array(gm_array_type type, gm_size size, void **data) {
  const octave_value array = new_array(type, size);
  *data = const_cast<void *>(array.mex_get_data());
  return until_call_ends(array);
}

mxArray *gm_narrowed(mxArray *array) {
  if (!array->is_complex())
    return array;
  octave_value x = to_value(array);
  x.maybe_mutate();
  return until_call_ends(x);
}
