/* The task that computes the values of an expression, and the lazy views that
   stand for those values.

   One input of any task may be an expression.  Its view is lazy: it has no
   memory, and only says which elements of the program's result it covers.  If a
   routine cannot run the program itself, the executor evaluates each tile of
   the input into the workspace. */

#ifndef GM_OPS_EVALUATE_H
#define GM_OPS_EVALUATE_H

#include "ops/task.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `device` is the device that holds the expression's arrays, or GM_HOST. */
gm_view gm_lazy_view(const gm_program *program, gm_element_type element_type,
                     unsigned device);

/* The elements of the program that a lazy view stands for. */
gm_box gm_lazy_box(const gm_view *view);

/* `out` has the shape of `in`. */
gm_task gm_evaluate_task(const gm_compiled *expression, const gm_view *in,
                         const gm_view *out);

#ifdef __cplusplus
}
#endif

#endif
