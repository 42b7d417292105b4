/* Making nodes of doubles on the fake backends, and reading them.  A failure
   where none is expected aborts. */

#ifndef GM_TESTS_C_NODES_H
#define GM_TESTS_C_NODES_H

#include "graph/node.h"
#include "runtime/session.h"

extern gm_session session;

/* Resets the fake backends, the counters and the session.  Nothing is small. */
void start_session(gm_backend_name backend, size_t memory);

/* Whether every node, and all memory of the host and the devices, is free. */
bool session_holds_nothing(void);

void must(gm_status status);

/* A gpudata on the host whose elements are first, first + 1 and so on. */
gm_node *new_counting(gm_size size, double first);
gm_node *new_matrix(size_t rows, size_t columns, double first);
gm_node *new_number(double number);

/* These take over the references to their operands.  `b` may be null. */
gm_node *new_applied(gm_operator op, gm_node *a, gm_node *b);
gm_node *new_element(gm_node *node, size_t position);

/* Materializes it on the host. */
const double *values_of(gm_node *node);

#endif
