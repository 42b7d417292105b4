/* A program is an expression compiled for the backends' interpreters.

   The machine has one accumulator, `a`, and a few slots for saved values.  An
   instruction computes a new `a` from the old one and an operand `b`.  Each
   interpreter holds many elements in `a` at once, so that the cost of decoding
   an instruction is shared among them. */

#ifndef GM_IR_PROGRAM_H
#define GM_IR_PROGRAM_H

#include "base/classes.h"
#include "base/view.h"
#include "ir/arithmetic.h"

/* A program loads and stores only these classes. */
#define GM_FOR_EACH_STORED_CLASS(X)                                            \
  X(GM_DOUBLE, double)                                                         \
  X(GM_SINGLE, float)                                                          \
  X(GM_I8, int8_t)                                                             \
  X(GM_I16, int16_t)                                                           \
  X(GM_I32, int32_t) X(GM_U8, uint8_t) X(GM_U16, uint16_t) X(GM_U32, uint32_t)

/* A single-precision program loads and stores only these classes.  It rounds a
   double as it loads it. */
#define GM_SUITS_SINGLE(type)                                                  \
  ((type) == GM_DOUBLE || (type) == GM_SINGLE || (type) == GM_U8)

/* The cost of an instruction for one element, measured as the bytes that could
   be copied in the same time. */
enum { GM_INSTRUCTION_COST = 2, GM_LIBRARY_COST = 64 };

/* A program is a kernel's argument, so it must stay under 4 KiB. */
enum {
  GM_MAX_INSTRUCTIONS = 192,
  GM_MAX_LOADS = 24,
  GM_MAX_CONSTANTS = 48,
  GM_MAX_SLOTS = 8,
  GM_MAX_FOLDS = 8
};

typedef enum { GM_FROM_CONSTANT, GM_FROM_LOAD, GM_FROM_SLOT } gm_operand_source;

typedef struct __attribute__((aligned(4))) {
  uint8_t code;     /* a gm_opcode */
  uint8_t source;   /* a gm_operand_source, for `b` */
  uint8_t number;   /* which constant, load, slot or fold */
  bool swapped : 1; /* `a` and `b` change places first */
  bool single : 1;  /* a library function or a fold works in single */
} gm_instruction;

/* A fold is a loop that adds or multiplies `terms` values in order.  Its body
   runs from instruction `start` to a GM_DO_SUM or a GM_DO_PRODUCT, which takes
   `a` into the total.  After the last term, `a` is the total.  Folds do not
   nest. */
typedef struct {
  uint32_t start, terms;
} gm_fold;

/* How a program addresses one array, with a stride for each of the program's
   dimensions.  Any stride is allowed. */
typedef struct {
  const void *data; /* the whole array; null for GM_DO_IOTA, which reads none */
  /* The offset of the element at coordinates 0, which may be outside the
     array. */
  ptrdiff_t offset;
  gm_class type;
  bool indexed; /* read by GM_DO_LOAD_AT, so any element may be needed */
  ptrdiff_t stride[GM_MAX_RANK];
  ptrdiff_t term_stride; /* from one term of a fold to the next */
} gm_load;

/* The whole array behind a load, for copying it to where the program runs. */
typedef struct {
  size_t bytes;
  unsigned device;
  /* If the load reads the result of an earlier stage, this is the number of
     that temporary, from 1.  The executor then fills in the load for each
     tile. */
  uint32_t temporary;
  uint32_t terms; /* of the fold that reads it, if it has a term_stride */
  /* If this is not null, the array is a matrix product that is never stored,
     and the executor computes the columns that each tile reads. */
  const struct gm_lazy_matmul *matmul;
} gm_storage;

typedef struct {
  /* Dimensions before `row_dim` number the slices, and those after it the
     pages. */
  uint32_t rank, row_dim;
  size_t extent[GM_MAX_RANK];

  bool in_single;  /* REAL is float */
  gm_class result; /* how `a` is stored */
  /* A complex result has two components.  Each is in `a` once the instructions
     before its `end` have run. */
  uint32_t components, end[2];
  gm_instruction instruction[GM_MAX_INSTRUCTIONS];
  double constant[GM_MAX_CONSTANTS];
  uint32_t slots, loads, folds;
  gm_fold fold[GM_MAX_FOLDS];
  gm_load load[GM_MAX_LOADS];
} gm_program;

/* A stage of an expression: a program, and what only the host needs to know
   about it. */
typedef struct {
  gm_program program;
  gm_storage storage[GM_MAX_LOADS];
  uint32_t temporary; /* receives the result, except in the last stage */
} gm_program_stage;

/* An expression that is too long for one program has several stages.  They run
   in turn on each tile, so that a temporary is never larger than a tile. */
typedef struct {
  size_t cost; /* per element, on the host */
  size_t temporaries, stages;
  gm_program_stage stage[];
} gm_compiled;

static inline const gm_program *gm_last_program(const gm_compiled *compiled) {
  return &compiled->stage[compiled->stages - 1].program;
}

/* Sets `at` to the coordinates of the first row of a slice.  The highest
   dimension of the slices, and that of the pages, takes the remaining quotient
   as it is, which saves a division. */
static inline void gm_locate(const gm_program *program, size_t slice,
                             size_t page, size_t at[GM_MAX_RANK]) {
  for (uint32_t dim = 0; dim < GM_MAX_RANK; dim++) {
    const bool is_slice = dim < program->row_dim;
    const size_t rest = is_slice ? slice : page;
    at[dim] = 0;
    if (dim == program->row_dim || dim >= program->rank)
      continue;
    const bool is_last =
        dim + 1 == (is_slice ? program->row_dim : program->rank);
    const size_t above = is_last ? 0 : rest / program->extent[dim];
    at[dim] = rest - above * program->extent[dim];
    slice = is_slice ? above : slice;
    page = is_slice ? page : above;
  }
}

static inline ptrdiff_t gm_load_offset(const gm_load *load,
                                       const size_t at[GM_MAX_RANK]) {
  ptrdiff_t offset = load->offset;
  for (uint32_t dim = 0; dim < GM_MAX_RANK; dim++)
    offset += (ptrdiff_t)at[dim] * load->stride[dim];
  return offset;
}

#endif
