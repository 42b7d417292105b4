/* Generates small random searches as tasks for the executor.  Their results are
   checked against plain loops. */

#ifndef GM_TESTS_C_PROBLEMS_H
#define GM_TESTS_C_PROBLEMS_H

#include "ops/ranges/ranges.h"
#include "ops/reduce/reduce.h"
#include "ops/scan/scan.h"

enum { RANK = 5, MAX_QUERIES = 5000 };

typedef enum {
  REDUCE,
  RUNNING,
  MOVING,
  RANGES,
  TABLE,
  TOP_K,
  SEARCHES
} search_name;

/* `task` points into this struct, so the struct must not be copied. */
typedef struct {
  search_name search;
  size_t extents[RANK];
  bool reduced[RANK];
  gm_reduction reduction;
  gm_window window;
  gm_ranges ranges;
  double firsts[MAX_QUERIES], lasts[MAX_QUERIES];
  gm_task task;
  bool as_expression;
  gm_compiled *expression;
} problem;

/* Makes a search of GM_INT16 or GM_COMPLEX32 elements, with many ties.  The
   input is on the device `in`, and the outputs are on the device `out`. */
void make_problem(problem *p, search_name search, gm_element_type element_type,
                  unsigned in, unsigned out);

/* A plain reduction of this shape, with its indices. */
void make_reduction(problem *p, gm_shape shape, gm_element_type element_type,
                    unsigned in);

/* The problem's task.  With `as_expression` or exact moduli, its input is
   lazy. */
gm_task task_of(problem *p);

void free_problem(problem *p);

/* Whether the outputs are correct.  If so they are then poisoned, so that a
   later run cannot pass on stale results. */
bool is_solved(const problem *p);

#endif
