/* Octave's element-wise functions: the class of each result, and the
   instructions that round as Octave does. */

#ifndef GM_GRAPH_OPERATORS_H
#define GM_GRAPH_OPERATORS_H

#include "ir/builder.h"

enum { GM_MAX_OPERANDS = 3 };

typedef enum {
  /* A conversion has the number of its class. */
  GM_OP_DOUBLE = GM_DOUBLE,
  GM_OP_SINGLE,
  GM_OP_INT8,
  GM_OP_INT16,
  GM_OP_INT32,
  GM_OP_UINT8,
  GM_OP_UINT16,
  GM_OP_UINT32,
  GM_OP_LOGICAL,

  GM_OP_PLUS,
  GM_OP_MINUS,
  GM_OP_TIMES,
  GM_OP_RDIVIDE,
  GM_OP_LDIVIDE,
  GM_OP_POWER,
  GM_OP_BSXFUN_POWER, /* it never multiplies, and has its own test for complex
                       */
  GM_OP_MIN,
  GM_OP_MAX,
  GM_OP_HYPOT,
  GM_OP_LT,
  GM_OP_LE,
  GM_OP_GT,
  GM_OP_GE,
  GM_OP_EQ,
  GM_OP_NE,
  GM_OP_AND,
  GM_OP_OR,
  GM_OP_XOR,
  GM_OP_NOT,
  GM_OP_UPLUS,
  GM_OP_UMINUS,
  GM_OP_ABS,
  GM_OP_SIGN,
  GM_OP_FLOOR,
  GM_OP_CEIL,
  GM_OP_ROUND,
  GM_OP_FIX,
  GM_OP_SQRT,
  GM_OP_EXP,
  GM_OP_LOG,
  GM_OP_LOG1P,
  GM_OP_LOG2,
  GM_OP_LOG10,
  GM_OP_SIN,
  GM_OP_COS,
  GM_OP_ISNAN,
  GM_OP_ISINF,
  GM_OP_ISFINITE,
  GM_OP_REAL,
  GM_OP_IMAG,
  GM_OP_CONJ,
  GM_OP_MERGE,
  GM_OP_ASSIGN_WHERE, /* of mask, x and A: A after A(mask) = x */
  /* abs, for a search that has the host round its complex winners. */
  GM_OP_EXACT_ABS,

  /* GM_OP_POWER becomes one of these if its operands call for it. */
  GM_OP_SQUARE,
  GM_OP_CUBE,
  GM_OP_RECIPROCAL,
  GM_OP_WHOLE_POWER,
  GM_OP_COMPLEX_POWER,
  GM_OPERATORS
} gm_operator;

/* That of Octave's function. */
const char *gm_operator_name(gm_operator op);

size_t gm_operand_count(gm_operator op);

/* GM_CLASSES if no backend computes this mix of operands, which includes every
   mix that Octave refuses. */
gm_class gm_result_class(gm_operator op, const gm_array_type *operands);

/* Whether it calls a library function, which each backend rounds in its own
   way. */
bool gm_calls_library(gm_operator op, gm_array_type first_operand);

/* Whether real operands can give a complex result. */
bool gm_may_turn_complex(gm_operator op);

/* Emits one element of the result from those of the operands, which it
   overwrites.  With `is_real`, the result is known to have no imaginary part.
 */
gm_term gm_emit_operator(gm_ir *ir, gm_operator op, gm_term *operands,
                         gm_class type, bool is_real);

#endif
