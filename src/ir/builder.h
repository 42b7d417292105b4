/* The intermediate representation (IR) between a graph of lazy arrays and a
   program for the interpreters.

   It describes the body of one nest of loops, as a list of scalar values in
   static single assignment form: each value comes after its operands.  The list
   may be of any length.  compile.h divides it among as many programs as it
   needs. */

#ifndef GM_IR_BUILDER_H
#define GM_IR_BUILDER_H

#include "base/status.h"
#include "ir/program.h"

/* A program may need one extra dimension for its rows. */
enum { GM_MAX_LOOP_RANK = GM_MAX_RANK - 1 };

/* A nest of loops, innermost first.  Its iterations visit the elements of the
   result in order. */
typedef struct {
  size_t rank, extent[GM_MAX_RANK];
  bool searched[GM_MAX_RANK]; /* a search runs along this dimension */
} gm_loop;

/* Values are numbered from 1, and 0 means none. */
typedef uint32_t gm_value_id;

typedef struct {
  double constant; /* for a fold, its number of terms */
  gm_value_id a, b;
  uint32_t load;
  uint8_t code; /* a gm_opcode */
  bool wide;    /* the value may not fit in a float */
  bool varies;  /* it changes from one term of a fold to the next */
  bool live;    /* the result depends on it */
} gm_value;

typedef struct {
  gm_load load;
  gm_storage storage;
} gm_access;

/* One element of an array.  `im` is 0 if it is real. */
typedef struct {
  gm_class type;
  gm_value_id re, im;
} gm_term;

typedef struct {
  gm_loop loop;
  gm_term result;
  gm_value *value;
  gm_access *access;
  size_t values, accesses, value_capacity, access_capacity;
  /* Memory ran out.  Building may go on, and gm_finish_ir reports it. */
  bool failed;
} gm_ir;

/* `ir` must be zeroed, or left from an earlier use, whose memory is reused. */
gm_status gm_start_ir(gm_ir *ir, gm_loop loop);
void gm_free_ir(gm_ir *ir);
#define GM_FREED_IR __attribute__((cleanup(gm_free_ir))) gm_ir

gm_value_id gm_emit_constant(gm_ir *ir, double constant);

/* Emits one instruction, whose result has class `type`.  `b` is 0 if it has one
   operand.  An instruction with constant operands gives a constant. */
gm_value_id gm_emit(gm_ir *ir, gm_opcode code, gm_class type, gm_value_id a,
                    gm_value_id b);

/* Emits a GM_DO_SUM or a GM_DO_PRODUCT of `terms` values of `term`, rounded to
   `type` at each step. */
gm_value_id gm_emit_fold(gm_ir *ir, gm_opcode code, gm_class type,
                         gm_value_id term, size_t terms);

/* Emits a load.  If `further` is not 0, it names a value that is added to the
   load's position, in elements. */
gm_value_id gm_emit_load(gm_ir *ir, gm_access access, gm_value_id further);

/* Emits the position that a load with this offset and these strides would
   read. */
gm_value_id gm_emit_iota(gm_ir *ir, const gm_load *position);

/* Marks the values that the result needs.  It also merges neighbouring loops
   wherever one stride can serve both for every live load. */
gm_status gm_finish_ir(gm_ir *ir, gm_term result);

static inline bool gm_has_access(const gm_value *value) {
  return value->code == GM_DO_LOAD || value->code == GM_DO_LOAD_AT ||
         value->code == GM_DO_IOTA;
}

/* Whether the result of a finished IR is copied from an array unchanged. */
bool gm_only_rearranges(const gm_ir *ir);

#endif
