/* The types of element, shared by C and CUDA, and the lists from which code for
   each type is generated.  An element type is a width and a way to read the
   bits, so int8, uint8, logical and char share one. */

#ifndef GM_BASE_ELEMENT_TYPES_H
#define GM_BASE_ELEMENT_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __CUDACC__
#define GM_INLINE static inline __host__ __device__
#else
#define GM_INLINE static inline __attribute__((always_inline, unused))
#endif

/* The arguments of X are the name, the enumerator, the bytes in an element and
   the bits in a key. */
#define GM_FOR_EACH_REAL_TYPE(X)                                               \
  X(int8, GM_INT8, 1, 8)                                                       \
  X(int16, GM_INT16, 2, 16)                                                    \
  X(int32, GM_INT32, 4, 32)                                                    \
  X(int64, GM_INT64, 8, 64)                                                    \
  X(real32, GM_REAL32, 4, 32)                                                  \
  X(real64, GM_REAL64, 8, 64)
#define GM_FOR_EACH_COMPLEX_TYPE(X)                                            \
  X(complex32, GM_COMPLEX32, 8, 32)                                            \
  X(complex64, GM_COMPLEX64, 16, 32)
#define GM_WIDEST_TYPE(X) X(int128, GM_INT128, 16, 128)

/* Reductions accept every element type of Octave's arrays (GM_FOR_EACH_TYPE).
   The other searches need an exact order (GM_FOR_EACH_EXACT_TYPE), so they
   receive complex numbers as the integer keys of ops/exact_keys.h. */
#define GM_FOR_EACH_TYPE(X) GM_FOR_EACH_REAL_TYPE(X) GM_FOR_EACH_COMPLEX_TYPE(X)
#define GM_FOR_EACH_EXACT_TYPE(X) GM_FOR_EACH_REAL_TYPE(X) GM_WIDEST_TYPE(X)
#define GM_FOR_ALL_TYPES(X) GM_FOR_EACH_TYPE(X) GM_WIDEST_TYPE(X)

#define GM_ENUMERATOR(name, element_type, bytes, bits) element_type,
typedef enum {
  GM_FOR_ALL_TYPES(GM_ENUMERATOR) GM_ELEMENT_TYPES
} gm_element_type;

/* Elements are held as unsigned integers, so that copying one never turns a
   signalling NaN into a quiet one. */
typedef uint8_t gm_int8;
typedef uint16_t gm_int16;
typedef uint32_t gm_int32;
typedef uint64_t gm_int64;
typedef unsigned __int128 gm_int128;
typedef uint32_t gm_real32;
typedef uint64_t gm_real64;
typedef struct {
  gm_real32 re, im;
} gm_complex32;
typedef struct {
  gm_real64 re, im;
} gm_complex64;

#define GM_KEY_TYPE(name, element_type, bytes, bits)                           \
  typedef gm_int##bits gm_key_type_##name;
GM_FOR_ALL_TYPES(GM_KEY_TYPE)

GM_INLINE size_t gm_element_bytes(gm_element_type element_type) {
#define GM_BYTES(name, element_type, bytes, bits) (bytes),
  const uint8_t bytes[] = {GM_FOR_ALL_TYPES(GM_BYTES)};
  return bytes[element_type];
}

GM_INLINE bool gm_is_complex(gm_element_type element_type) {
  return element_type == GM_COMPLEX32 || element_type == GM_COMPLEX64;
}

#endif
