/* An element-wise expression whose values have not been computed.

   It is a list of nodes, each after its operands, in which equal nodes are one.
   Its loads all step through the same extents, which in column-major order
   count its elements.  They need not be the dimensions that the user sees, so
   reshaping changes nothing here.  It holds no pointer into itself, and is
   never empty. */

#ifndef GM_OPS_EXPRESSION_H
#define GM_OPS_EXPRESSION_H

#include "ops/program.h"

/* One dimension is left for a program's rows. */
enum { GM_MAX_NODES = 128, GM_MAX_EXPRESSION_RANK = GM_MAX_RANK - 1 };

/* The number of a node, from 1.  0 is no node. */
typedef uint8_t gm_node_id;

typedef struct {
  double value; /* of a constant */
  uint8_t code; /* a gm_opcode */
  gm_node_id a, b;
  uint8_t load;
  bool wide; /* its value may not fit a float */
} gm_node;

typedef struct {
  gm_storage storage;
  size_t resident;    /* its id, if the package owns the memory */
  const void *holder; /* what keeps the memory alive; opaque here */
  gm_class type;      /* of each real number in it */
  ptrdiff_t offset, step[GM_MAX_RANK];
} gm_leaf;

/* `fault` gives each element's gm_domain_fault.  As a value like any other, it
   is dropped with the elements that a mask replaces. */
typedef struct {
  gm_class type;
  gm_node_id re, im, fault;
} gm_term;

typedef struct {
  size_t rank, extent[GM_MAX_RANK];
  gm_term result;
  bool may_narrow; /* it is a complex sum, which Octave makes real if it can */
  bool overflowed; /* a node or a leaf found no room, so it is of no use */
  size_t nodes, leaves;
  gm_node node[GM_MAX_NODES + 1];
  gm_leaf leaf[GM_MAX_LOADS];
} gm_expression;

/* With one element, and as yet no nodes. */
void gm_start_expression(gm_expression *e);

/* Of all the elements of an array, in order.  `leaf` needs no steps. */
void gm_express_array(gm_expression *e, gm_leaf leaf, bool complex,
                      size_t elements);

/* Each returns the equal node that is there already, if there is one. */
gm_node_id gm_add_node(gm_expression *e, gm_node node);
gm_node_id gm_add_load(gm_expression *e, const gm_leaf *leaf,
                       gm_node_id further);

/* Adds the nodes that the result of `from` needs.  It has the same extents. */
gm_term gm_import(gm_expression *e, const gm_expression *from);

/* Drops what the result does not need, and joins what dimensions it can. */
void gm_tidy(gm_expression *e);

size_t gm_expression_elements(const gm_expression *e);

/* Whether it computes nothing, and only picks elements of one array. */
bool gm_only_rearranges(const gm_expression *e);

/* Where its elements lie, if they lie together and in order; else null. */
const void *gm_stored_at(const gm_expression *e);

/* False if it does not fit a program.  Dimension `row_dim` gives the rows; if
   that is the rank, there is one row. */
bool gm_compile(const gm_expression *e, size_t row_dim, gm_compiled *compiled);

#endif
