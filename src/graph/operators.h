/* Octave's element-wise functions as operators of the graph.  For each, this
   module gives the class of the result and emits IR instructions that round
   exactly as Octave does. */

#ifndef GM_GRAPH_OPERATORS_H
#define GM_GRAPH_OPERATORS_H

#include "ir/builder.h"

enum { GM_MAX_OPERANDS = 3 };

typedef enum {
  /* Each conversion has the same value as the gm_class that it converts to. */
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
  /* Power as bsxfun computes it: never by multiplication, and with a different
     test for a complex result. */
  GM_OP_BSXFUN_POWER,
  GM_OP_MIN,
  GM_OP_MAX,
  GM_OP_HYPOT,
  GM_OP_MOD,
  GM_OP_REM,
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
  GM_OP_TANH,
  GM_OP_SIN,
  GM_OP_COS,
  GM_OP_ISNAN,
  GM_OP_ISINF,
  GM_OP_ISFINITE,
  GM_OP_REAL,
  GM_OP_IMAG,
  GM_OP_CONJ,
  GM_OP_MERGE,
  GM_OP_ASSIGN_WHERE, /* (mask, x, A) gives A after A(mask) = x */
  /* abs, in a search where the host recomputes the magnitudes of the complex
     winners, so that they round as in Octave. */
  GM_OP_EXACT_ABS,

  /* GM_OP_POWER becomes one of these if its operands call for it. */
  GM_OP_SQUARE,
  GM_OP_CUBE,
  GM_OP_RECIPROCAL,
  GM_OP_WHOLE_POWER,
  GM_OP_COMPLEX_POWER,
  /* A product of two complex numbers, and a quotient by one, without the
     special cases that Octave has for extreme values. */
  GM_OP_COMPLEX_TIMES,
  GM_OP_COMPLEX_DIVIDE,
  GM_OPERATORS
} gm_operator;

/* The name of the corresponding Octave function. */
const char *gm_operator_name(gm_operator op);

size_t gm_operand_count(gm_operator op);

/* The class of the result.  Returns GM_CLASSES if no backend handles this
   combination of operands, which includes all that Octave rejects. */
gm_class gm_result_class(gm_operator op, const gm_array_type *operands);

/* Whether the operator calls a math library function, such as exp, whose
   rounding differs between backends. */
bool gm_calls_library(gm_operator op, gm_array_type first_operand);

/* The cost for one element, as ir/program.h measures it. */
size_t gm_operator_cost(gm_operator op, gm_array_type first_operand);

/* Whether real operands can give a complex result. */
bool gm_may_turn_complex(gm_operator op);

/* Emits the instructions that compute one element of the result from one
   element of each operand.  It overwrites `operands`.  `is_real` says that the
   result is known to have no imaginary part. */
gm_term gm_emit_operator(gm_ir *ir, gm_operator op, gm_term *operands,
                         gm_class type, bool is_real);

#endif
