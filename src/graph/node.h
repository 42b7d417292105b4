/* The graph of lazy arrays.  A node is an array: its size and class, and either
   its values or the operation that computes them from other nodes.

   Nodes are reference counted, and their values never change while they are
   shared.  Materializing a node gives it a buffer and drops its operands in
   place, so every variable that shares it benefits.  Only one thread may use
   the graph. */

#ifndef GM_GRAPH_NODE_H
#define GM_GRAPH_NODE_H

#include "graph/operators.h"
#include "graph/position.h"
#include "ops/matmul.h"
#include "runtime/buffer.h"
#include "runtime/dispatch.h"

typedef enum {
  GM_STORED,
  GM_CONSTANT,    /* one number, which goes into the program */
  GM_ELEMENTWISE, /* its operands are broadcast to its size */
  /* Selects elements of operand 0 by a strided map.  Operand 1, if present, is
     a list of zero-based subscripts that is broadcast to the view's size and
     selects along one more dimension. */
  GM_VIEW,
  GM_FOLD, /* adds or multiplies each slice of its operand, in order */
  /* The matrix product of two contiguous operands, computed by BLAS a few
     columns at a time. */
  GM_MATMUL
} gm_form;

/* A node's complexity is whether it is real or complex.  In Octave an array is
   complex only if some element has a nonzero imaginary part, so the answer can
   depend on values that have not been computed. */
typedef enum { GM_REAL, GM_COMPLEX, GM_UNKNOWN } gm_complexity;

/* Bit flags for the facts that have been proved about a node's elements. */
enum {
  GM_NONE_NEGATIVE = 1,
  GM_SOME_NEGATIVE = 2,
  GM_NONE_NAN = 4,
  /* A complex array lacks this only if it was made by `complex`. */
  GM_SOME_IMAGINARY = 8,
  GM_ALL_FINITE = 16
};

/* The facts that hold for every array of this class. */
unsigned gm_facts_of_class(gm_class type);

typedef struct gm_node gm_node;
struct gm_node {
  size_t references;
  gm_form form;
  gm_class type;
  gm_complexity complexity; /* never unknown once it is stored */
  unsigned facts;
  gm_size size;
  size_t elements;

  gm_node *operand[GM_MAX_OPERANDS];
  gm_operator op;
  double constant[2]; /* its real and imaginary parts */
  struct {
    gm_strided_map map;
    gm_axis listed; /* the dimension of operand 0 that the list picks from */
    bool takes_all; /* the view omits no element of operand 0 */
  } view;
  struct {
    size_t inner, terms; /* the shape of the operand's slices */
    gm_opcode code;
  } fold;
  gm_lazy_matmul *matmul; /* its operands' views are set while it is an input */
  gm_buffer buffer;

  /* The subviews (see gm_is_subview) that have this node as their operand: how
     many there are, and their total number of elements. */
  size_t subviews, subview_elements;
  LIST_ENTRY(gm_node) among_lazy;

  /* The remaining fields are inputs to the scheduler. */
  bool is_gpudata; /* false if it derives only from ordinary arrays */
  unsigned pin;    /* where it must be computed, or GM_ANY_DEVICE */
  /* A device that held one of its inputs when it was made, or GM_HOST. */
  unsigned device;
  size_t largest_input; /* the bytes of the largest array that it reads */
  size_t terms;         /* the most in any fold that it was made from, or 1 */
  double uses;          /* elements computed or streamed from the host so far */
  size_t round_trips;   /* made to read or write a few elements */
  size_t partial_reads; /* of a matrix product: reads of at most half of it */

  bool has_survived; /* gm_collect has already seen it once */

  size_t mark, visits; /* for passes over the graph */
};

/* Each function that makes a node gives the caller one reference to it. */

/* Makes a node for the caller to complete.  It retains the operands, which end
   at the first null.  A view's map gets room for `axes` axes. */
gm_status gm_new_node(gm_form form, gm_class type, gm_size size,
                      gm_node *const operands[GM_MAX_OPERANDS], size_t axes,
                      gm_node **node);

/* `type` must be a class that a program can compute with. */
gm_status gm_new_constant(gm_class type, double re, double im, gm_node **node);

/* Makes a stored node from a host array.  Takes ownership of `host`, even on
   failure. */
gm_status gm_new_leaf(gm_array_type type, gm_size size, gm_host_array host,
                      bool is_gpudata, gm_node **node);

/* Makes a stored gpudata node for the caller to fill.  Its memory is on
   `device` if there is room, and otherwise on the host. */
gm_status gm_new_stored(const gm_runtime *runtime, gm_array_type type,
                        gm_size size, unsigned device, gm_node **node);

static inline gm_node *gm_retain(gm_node *node) {
  node->references++;
  return node;
}

/* `node` may be null. */
void gm_release(gm_node *node);

static inline void gm_release_at(gm_node *const *node) {
  gm_release(*node);
}

/* Declares a reference that is released when its scope ends, even by Ctrl-C. */
#define GM_OWNED_NODE __attribute__((cleanup(gm_release_at))) gm_node

/* Turns a lazy node into a stored one, once its buffer has been filled. */
void gm_become_stored(gm_node *node);

/* A subview is a view with at most half of its operand's elements, such as
   A(:, j). */
static inline bool gm_is_subview(const gm_node *node) {
  return node->form == GM_VIEW &&
         2 * node->elements <= node->operand[0]->elements;
}

/* The head of the list of all nodes that have operands.  `among_lazy` links
   them from newest to oldest. */
gm_node *gm_newest_lazy(void);

/* An unknown complexity counts as complex. */
static inline gm_array_type gm_type_of(const gm_node *node) {
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): see inference.c
  const gm_array_type type = {node->type, node->complexity != GM_REAL};
  return type;
}

static inline size_t gm_node_bytes(const gm_node *node) {
  return node->elements * gm_type_bytes(gm_type_of(node));
}

static inline bool gm_has_host_copy(const gm_node *node) {
  return node->form == GM_STORED && node->buffer.host.owner;
}

/* Returns the stored node that holds this node's elements contiguously and in
   order, starting at `*offset`, or null if there is none. */
gm_node *gm_contiguous_source(gm_node *node, size_t *offset);

/* A growable array that holds a reference to each of its nodes. */
typedef struct {
  gm_node **node;
  size_t count, room;
} gm_node_list;

gm_status gm_append(gm_node_list *list, gm_node *node);
void gm_free_list(gm_node_list *list);
#define GM_FREED_LIST __attribute__((cleanup(gm_free_list))) gm_node_list

/* A number that no node's `mark` has yet. */
size_t gm_new_mark(void);

/* Lists `roots` and every node that they depend on, once each, in breadth-first
   order. */
gm_status gm_list_reachable(gm_node *const *roots, size_t count,
                            gm_node_list *list);

/* Whether the node, or one that it depends on, is lazy and has this form. */
gm_status gm_depends_on(gm_node *node, gm_form form, bool *does);

#endif
