/* nvcc finds this before glibc's header of the same name.  From version 2.41
   glibc declares C23's sinpi, cospi and rsqrt, which clash with the
   declarations in CUDA's headers.  No kernel needs them, so they are hidden. */

#undef __GLIBC_USE_IEC_60559_FUNCS_EXT_C23
#define __GLIBC_USE_IEC_60559_FUNCS_EXT_C23 0

#include_next <bits/mathcalls.h>
