/* Making the node of an operation or a view, with all that follows from its
   operands without reading them: its class, its size, and what is sure of its
   values.  Nothing is computed here.  elementwise.h and views.h add the checks
   and the scheduling. */

#ifndef GM_GRAPH_INFERENCE_H
#define GM_GRAPH_INFERENCE_H

#include "graph/node.h"

/* As gm_result_class. */
gm_class gm_class_of_operation(gm_operator op, gm_node *const *operands);

/* Fails with GM_UNSUPPORTED or GM_NONCONFORMANT, and no message, if the classes
   or the sizes do not suit. */
gm_status gm_new_operation(gm_operator op, gm_node *const *operands,
                           gm_node **node);

/* The same with one operand, or with a number as the second. */
gm_status gm_new_unary(gm_operator op, gm_node *operand, gm_node **node);
gm_status gm_new_with_number(gm_operator op, gm_node *operand, double number,
                             gm_node **node);

/* `takes_all` says that the map leaves out no element of the operand. */
gm_status gm_new_view(gm_node *operand, gm_size size, const gm_strided_map *map,
                      bool takes_all, gm_node **node);

/* The same, with each element moved along `listed` by a subscript from 0.  The
   subscripts are a row, `list`, that is broadcast to `size`. */
gm_status gm_new_listed_view(gm_node *operand, gm_size size,
                             const gm_strided_map *map, gm_node *list,
                             gm_axis listed, gm_node **node);

#endif
