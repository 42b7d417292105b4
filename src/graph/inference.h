/* Constructors for the nodes of operations and views.  They infer all that
   follows from the operands without reading any values: the class, the size,
   and facts such as "no element is negative". elementwise.h and views.h wrap
   them with the checks that read values, and with scheduling. */

#ifndef GM_GRAPH_INFERENCE_H
#define GM_GRAPH_INFERENCE_H

#include "graph/node.h"

/* Applies gm_result_class to the types of these nodes. */
gm_class gm_class_of_operation(gm_operator op, gm_node *const *operands);

/* Fails with GM_UNSUPPORTED for unsupported classes, or GM_NONCONFORMANT for
   sizes that do not broadcast.  Neither sets a message. */
gm_status gm_new_operation(gm_operator op, gm_node *const *operands,
                           gm_node **node);

/* The same with one operand, with two, or with a number as the second. */
gm_status gm_new_unary(gm_operator op, gm_node *operand, gm_node **node);
gm_status gm_new_binary(gm_operator op, gm_node *a, gm_node *b, gm_node **node);
gm_status gm_new_with_number(gm_operator op, gm_node *operand, double number,
                             gm_node **node);

/* Gives the node in class `type`, which is the node itself if it has that
   class. */
gm_status gm_new_converted(gm_node *node, gm_class type, gm_node **converted);

/* A GM_DO_SUM or a GM_DO_PRODUCT of each slice of a single or double operand,
   which must not depend on another fold.  `size` is that of the result. */
gm_status gm_new_fold(gm_opcode code, gm_node *operand, gm_shape slices,
                      gm_size size, gm_node **node);

/* `takes_all` says that the map leaves out no element of the operand. */
gm_status gm_new_view(gm_node *operand, gm_size size, const gm_strided_map *map,
                      bool takes_all, gm_node **node);

/* A view that also gathers along one dimension of the operand, `listed`.
   `list` is a row of zero-based subscripts that is broadcast to `size`.  Each
   element's subscript, times the stride of `listed`, is added to the position
   that the map gives. */
gm_status gm_new_listed_view(gm_node *operand, gm_size size,
                             const gm_strided_map *map, gm_node *list,
                             gm_axis listed, gm_node **node);

#endif
