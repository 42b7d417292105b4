/* What each instruction of a program computes, shared by the C and CUDA
   interpreters.

   Values have the type REAL, which is float or double and holds exactly any
   logical, single or integer of up to 32 bits that the program uses.  Each
   formula is in terms of `a`, and of `b` if it has two operands.
   graph/operators.c builds Octave's rules for classes out of these
   instructions.  C code needs <tgmath.h> for the formulas. */

#ifndef GM_IR_ARITHMETIC_H
#define GM_IR_ARITHMETIC_H

#define GM_FOR_EACH_UNARY(X)                                                   \
  X(NEGATE, -a)                                                                \
  X(ABS, fabs(a))                                                              \
  X(SIGN, a > 0 ? 1 : a < 0 ? -1 : a == 0 ? 0 : a)                             \
  X(FLOOR, floor(a))                                                           \
  X(CEIL, ceil(a))                                                             \
  X(ROUND, round(a))                                                           \
  X(FIX, trunc(a))                                                             \
  X(SQRT, sqrt(a))                                                             \
  X(SQUARE, (a * a))                                                           \
  X(IS_NAN, a != a)                                                            \
  X(TO_SINGLE, (float)a)                                                       \
  X(TO_WHOLE, a != a ? 0 : round(a) + 0) /* adding 0 turns -0 into 0 */

/* A choice between two values is EITHER (IF (x, mask), UNLESS (y, mask)), so no
   instruction needs three operands. */
#define GM_FOR_EACH_BINARY(X)                                                  \
  X(ADD, a + b)                                                                \
  X(SUBTRACT, a - b)                                                           \
  X(MULTIPLY, (a * b))                                                         \
  X(DIVIDE, a / b)                                                             \
  X(MIN, (!(a <= b) & (b == b)) ? b : a)                                       \
  X(MAX, (!(a >= b) & (b == b)) ? b : a)                                       \
  X(LESS, a < b)                                                               \
  X(LESS_OR_EQUAL, a <= b)                                                     \
  X(EQUAL, a == b)                                                             \
  X(UNEQUAL, a != b)                                                           \
  X(COPY_SIGN, copysign(a, b))                                                 \
  X(IF, b != 0 ? a : 0)                                                        \
  X(UNLESS, b != 0 ? 0 : a)                                                    \
  X(EITHER, ((a == 0) & (copysign((REAL)1, a) > 0)) ? b : a)

/* These call the C or the CUDA math library, and the two may round
   differently. */
#define GM_FOR_EACH_LIBRARY_UNARY(X)                                           \
  X(EXP, exp(a))                                                               \
  X(LOG, log(a))                                                               \
  X(LOG1P, log1p(a))                                                           \
  X(LOG2, log2(a))                                                             \
  X(LOG10, log10(a))                                                           \
  X(TANH, tanh(a))                                                             \
  X(SIN, sin(a))                                                               \
  X(COS, cos(a))
#define GM_FOR_EACH_LIBRARY_BINARY(X) X(POWER, pow(a, b)) X(HYPOT, hypot(a, b))

#define GM_OPCODE(name, value) GM_DO_##name,
typedef enum {
  GM_DO_CONSTANT, /* this and GM_DO_LOAD occur only in the IR */
  GM_DO_LOAD,
  GM_DO_SAVE,    /* keeps `a` in a slot */
  GM_DO_IOTA,    /* gives the position that a load would read */
  GM_DO_LOAD_AT, /* loads from `a` elements further on */
  /* These two end the body of a fold (see gm_fold in ir/program.h). */
  GM_DO_SUM,
  GM_DO_PRODUCT,
  GM_FOR_EACH_UNARY(GM_OPCODE) GM_FOR_EACH_LIBRARY_UNARY(GM_OPCODE)
      GM_DO_TAKE, /* gives `b`.  From here on, all have a `b` */
  GM_FOR_EACH_LIBRARY_BINARY(GM_OPCODE) GM_FOR_EACH_BINARY(GM_OPCODE) GM_OPCODES
} gm_opcode;

#define GM_IS_FOLD(code) ((code) == GM_DO_SUM || (code) == GM_DO_PRODUCT)

/* This needs EXP to stay first in its list, and HYPOT last in its own. */
#define GM_IS_LIBRARY(code)                                                    \
  ((code) >= GM_DO_EXP && (code) <= GM_DO_HYPOT && (code) != GM_DO_TAKE)

#endif
