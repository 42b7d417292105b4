/* Bringing the arrays that a program reads to where it runs, and its domain
   fault back. */

#ifndef GM_RUNTIME_BINDING_H
#define GM_RUNTIME_BINDING_H

#include "runtime/executor.h"
#include "runtime/resident.h"

typedef struct {
  gm_program program;
  unsigned card;
  uint32_t fault;
  size_t copies, copy_id[GM_MAX_LOADS + 1]; /* resident for the task's time */
} gm_binding;

/* Follow it with gm_unbind, whether or not it succeeds. */
gm_status gm_bind(gm_binding *binding, const gm_runtime *runtime,
                  const gm_compiled *expression, unsigned card);
void gm_unbind(gm_binding *binding);

/* Fails with GM_DOMAIN if the program met an element with no real value. */
gm_status gm_check_domain(gm_binding *binding, const gm_runtime *runtime);

#endif
