/* The graph of lazy arrays.  A node is an array: its size and class, and either
   its values or the operation that gives them from other nodes.

   Nodes are counted references, and their values never change while they are
   shared.  Materializing a node gives it a buffer and drops its operands, so
   every variable that shares it gains.  Only one thread may use the graph. */

#ifndef GM_GRAPH_NODE_H
#define GM_GRAPH_NODE_H

#include "graph/operators.h"
#include "graph/position.h"
#include "runtime/buffer.h"
#include "runtime/dispatch.h"

typedef enum {
  GM_STORED,
  GM_CONSTANT,    /* one number, which goes into the program */
  GM_ELEMENTWISE, /* its operands are broadcast to its size */
  /* Picks elements of operand 0 by a strided map.  If there is an operand 1, it
     is a list of subscripts from 0, which is broadcast and moves them further.
   */
  GM_VIEW
} gm_form;

/* In Octave an array is complex only if some element has an imaginary part, so
   this can depend on the values. */
typedef enum { GM_REAL, GM_COMPLEX, GM_UNKNOWN } gm_complexity;

/* What has been proved of a node's elements, a bit for each. */
enum {
  GM_NONE_NEGATIVE = 1,
  GM_SOME_NEGATIVE = 2,
  GM_NONE_NAN = 4,
  /* A complex array lacks this only if it was made by `complex`. */
  GM_SOME_IMAGINARY = 8
};

/* Those that hold of any array of this class. */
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
    bool takes_all; /* every element of operand 0 is among its own */
  } view;
  gm_buffer buffer;

  /* A slice is a view with at most half of its operand's elements. */
  size_t slices, sliced_elements; /* of the slices that hold this node */
  LIST_ENTRY(gm_node) among_lazy;

  /* The rest is what the scheduler goes by. */
  bool is_gpudata; /* and does not come from ordinary arrays alone */
  unsigned pin;    /* where it must be computed, or GM_ANY_DEVICE */
  unsigned
      device; /* that held one of its arrays when it was made, or GM_HOST */
  size_t largest_input; /* the bytes of the largest array that it reads */
  double uses;          /* elements computed, or streamed from the host */
  size_t round_trips;   /* to read or write a few of its elements */

  bool has_survived; /* a collection */

  size_t mark, visits; /* for passes over the graph */
};

/* Each function that makes a node gives the caller one reference to it. */

/* For the caller to complete.  It retains the operands, which end at the first
   null, and a view's map has room for `axes`. */
gm_status gm_new_node(gm_form form, gm_class type, gm_size size,
                      gm_node *const operands[GM_MAX_OPERANDS], size_t axes,
                      gm_node **node);

/* `type` is one that a program can compute with. */
gm_status gm_new_constant(gm_class type, double re, double im, gm_node **node);

/* Takes over `host`, even if it fails. */
gm_status gm_new_leaf(gm_array_type type, gm_size size, gm_host_array host,
                      bool is_gpudata, gm_node **node);

/* A gpudata with memory on `device` if there is room, for the caller to fill.
 */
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

/* Makes it a stored node, once its buffer has been filled. */
void gm_become_stored(gm_node *node);

static inline bool gm_is_slice(const gm_node *node) {
  return node->form == GM_VIEW &&
         2 * node->elements <= node->operand[0]->elements;
}

/* `among_lazy` links every node that has operands, from this one back. */
gm_node *gm_newest_lazy(void);

/* An unknown complexity counts as complex. */
static inline gm_array_type gm_type_of(const gm_node *node) {
  const gm_array_type type = {node->type, node->complexity != GM_REAL};
  return type;
}

static inline size_t gm_node_bytes(const gm_node *node) {
  return node->elements * gm_type_bytes(gm_type_of(node));
}

static inline bool gm_has_host_copy(const gm_node *node) {
  return node->form == GM_STORED && node->buffer.host.owner;
}

/* The stored node in which its elements lie together and in order, from
   `*offset` on; or null. */
gm_node *gm_contiguous_source(gm_node *node, size_t *offset);

/* References to nodes. */
typedef struct {
  gm_node **node;
  size_t count, room;
} gm_node_list;

gm_status gm_append(gm_node_list *list, gm_node *node);
void gm_free_list(gm_node_list *list);
#define GM_FREED_LIST __attribute__((cleanup(gm_free_list))) gm_node_list

/* A number that no node's `mark` has yet. */
size_t gm_new_mark(void);

/* Lists these nodes and all that they read, once each, the nearest first. */
gm_status gm_list_reachable(gm_node *const *roots, size_t count,
                            gm_node_list *list);

#endif
