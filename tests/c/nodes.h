/* Helpers that make nodes of doubles on the fake backends and read their
   values.  An unexpected failure aborts the program. */

#ifndef GM_TESTS_C_NODES_H
#define GM_TESTS_C_NODES_H

#include "graph/node.h"
#include "runtime/session.h"

extern gm_session session;

/* Resets the fake backends, the counters and the session.  The threshold is 0,
   so the scheduler treats no array as small. */
void start_session(gm_backend_name backend, size_t memory);

/* Whether every node, and all host and device memory, has been freed. */
bool session_holds_nothing(void);

void must(gm_status status);

/* A gpudata on the host whose elements are first, first + 1 and so on. */
gm_node *new_counting(gm_size size, double first);
gm_node *new_matrix(size_t rows, size_t columns, double first);
gm_node *new_number(double number);

/* These take over the references to their operands.  `b` may be null. */
gm_node *new_applied(gm_operator op, gm_node *a, gm_node *b);
gm_node *new_element(gm_node *node, size_t position);

/* Materializes the node on the host and returns its elements. */
const double *values_of(gm_node *node);

#endif
