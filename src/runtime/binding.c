#include "runtime/binding.h"

#include "ops/operators.h"

static gm_view bytes_at(const void *data, size_t bytes, unsigned card) {
  return gm_packed_view(data, GM_INT8, card, (gm_shape){1, bytes, 1});
}

static gm_status copy_here(gm_binding *binding, const gm_runtime *runtime,
                           gm_storage storage, char **data) {
  gm_resident copy;
  GM_TRY(gm_resident_create(runtime, binding->card, storage.bytes, &copy));
  binding->copy_id[binding->copies++] = copy.id;
  *data = copy.data;
  const gm_view to = bytes_at(copy.data, storage.bytes, binding->card);
  const gm_view from = bytes_at(storage.data, storage.bytes, storage.card);
  return gm_copy(runtime, &to, &from);
}

gm_status gm_bind(gm_binding *binding, const gm_runtime *runtime,
                  const gm_compiled *expression, unsigned card) {
  *binding = (gm_binding){expression->program, .card = card};
  gm_program *program = &binding->program;
  const gm_storage *storage = expression->storage;
  char *copy[GM_MAX_LOADS] = {NULL};
  for (size_t k = 0; k < program->loads; k++) {
    if (storage[k].card == card)
      continue;
    for (size_t earlier = 0; earlier < k && !copy[k]; earlier++)
      if (storage[earlier].data == storage[k].data &&
          storage[earlier].bytes == storage[k].bytes)
        copy[k] = copy[earlier];
    if (!copy[k])
      GM_TRY(copy_here(binding, runtime, storage[k], &copy[k]));
    program->load[k].data = copy[k] + ((const char *)program->load[k].data -
                                       (const char *)storage[k].data);
  }
  if (!expression->may_fault)
    return GM_OK;
  program->fault = &binding->fault;
  return card == GM_HOST
             ? GM_OK
             : copy_here(binding, runtime,
                         (gm_storage){&binding->fault, sizeof binding->fault,
                                      GM_HOST},
                         (char **)&program->fault);
}

void gm_unbind(gm_binding *binding) {
  for (size_t k = 0; k < binding->copies; k++)
    gm_resident_release(binding->copy_id[k]);
}

gm_status gm_check_domain(gm_binding *binding, const gm_runtime *runtime) {
  if (binding->program.fault && binding->card != GM_HOST) {
    const gm_view to =
        bytes_at(&binding->fault, sizeof binding->fault, GM_HOST);
    const gm_view from =
        bytes_at(binding->program.fault, sizeof binding->fault, binding->card);
    GM_TRY(gm_copy(runtime, &to, &from));
  }
  return binding->fault == GM_NO_FAULT
             ? GM_OK
             : gm_fail(GM_DOMAIN, "%s", gm_describe_fault(binding->fault));
}
