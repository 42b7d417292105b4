# GM_CUDA: finds the CUDA Toolkit and chooses the architectures to build for.
# Sets NVCC (empty without a toolkit), CUDA_CPPFLAGS, CUDA_LIBS, CUDA_GENCODE,
# gm_archs and the conditional HAVE_CUDA.
AC_DEFUN([GM_CUDA], [
AC_ARG_VAR([NVCC], [the CUDA compiler, or "no" to build for the CPU alone])
AC_ARG_VAR([NVCCFLAGS], [more flags for the CUDA compiler])
AC_ARG_VAR([CUDA_HOME], [where the CUDA Toolkit is installed])
AC_ARG_VAR([CUDA_ARCH], [compute capabilities to build for, such as "80 90"])

AS_IF([test "$NVCC" = no], [NVCC=],
  [test -z "$NVCC"],
  [AC_PATH_PROG([NVCC], [nvcc], [],
    [${CUDA_HOME:+$CUDA_HOME/bin:}$PATH:/usr/local/cuda/bin])])
AS_IF([test -n "$NVCC"], [_GM_CUDA_ARCHS _GM_CUDA_KERNEL _GM_CUDA_RUNTIME])
AM_CONDITIONAL([HAVE_CUDA], [test -n "$NVCC"])
])

# The cards present, or else machine code for the A100 and H100 generations and
# PTX that the driver can compile for any card from the oldest that we support.
AC_DEFUN([_GM_CUDA_ARCHS], [
gm_least=61
gm_known=`$NVCC --list-gpu-arch | sed 's/compute_//' |
  awk -v least=$gm_least '$NF >= least' | sort -n`
gm_oldest=`echo "$gm_known" | head -n 1`
AS_IF([test -z "$gm_known"], [AC_MSG_ERROR([cannot run the CUDA compiler $NVCC])])

# WSL keeps nvidia-smi in a folder that root's PATH lacks.
gm_cards=`PATH=$PATH:/usr/lib/wsl/lib nvidia-smi --query-gpu=compute_cap \
  --format=csv,noheader 2>/dev/null | tr -d . | grep -x '[[0-9]]\+' | sort -nu`
for gm_arch in $gm_cards; do
  AS_IF([test $gm_arch -lt $gm_least],
    [AC_MSG_WARN([a card here is too old to be used; the GTX 10 series, of
compute capability 6.1, is the oldest that can be])],
    [test $gm_arch -lt $gm_oldest],
    [AC_MSG_WARN([a card here is too old for $NVCC; to use it, install
CUDA 12 and set CUDA_HOME])])
done

AC_MSG_CHECKING([which CUDA architectures to build for])
AS_IF([test -n "$CUDA_ARCH"],
  [gm_archs=`echo "$CUDA_ARCH" | tr 'A-Z,;' 'a-z  ' | sed 's/sm_//g; s/\.//g'`],
  [gm_archs=`echo "$gm_cards" | grep -Fx "$gm_known"`])
AS_IF([test -z "$gm_archs"], [
  CUDA_GENCODE="-gencode=arch=compute_$gm_oldest,code=compute_$gm_oldest"
  gm_archs="80 90"
  gm_note=" (portable: PTX from $gm_oldest up)"])
for gm_arch in $gm_archs; do
  AS_IF([echo "$gm_known" | grep -Fqx "$gm_arch"], [],
    [AC_MSG_ERROR([CUDA_ARCH: "$gm_arch" is not among those that $NVCC can build this package for: `echo $gm_known`])])
  CUDA_GENCODE="$CUDA_GENCODE -gencode=arch=compute_$gm_arch,code=sm_$gm_arch"
done
CUDA_GENCODE="$CUDA_GENCODE -gencode=arch=compute_$gm_arch,code=compute_$gm_arch"
gm_archs=`echo $gm_archs`$gm_note
AC_MSG_RESULT([$gm_archs])
AC_SUBST([CUDA_GENCODE])
])

# Each toolkit refuses host compilers that are newer than itself.
AC_DEFUN([_GM_CUDA_KERNEL], [
AC_MSG_CHECKING([whether $NVCC compiles a kernel])
cat >conftest.cu <<_GM_EOF
#include <algorithm>
__global__ void kernel(int *x) { *x = __dp4a(*x, *x, 0); }
_GM_EOF
AS_IF([$NVCC -std=c++17 $CUDA_GENCODE -I"$srcdir/kernels/compat" $NVCCFLAGS \
         -c conftest.cu >conftest.err 2>&1],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   head -n 5 conftest.err >&2
   AC_MSG_ERROR([$NVCC cannot compile a kernel.  If it does not accept this C++
compiler, install one that it does and set NVCCFLAGS, as in "-ccbin g++-13".  Or
set NVCC to a newer toolkit's, or to "no" to build for the CPU alone.])])
])

# nvcc knows where its own headers and libraries are, however it was packaged.
# The runtime is linked statically, so the package loads with no CUDA present.
AC_DEFUN([_GM_CUDA_RUNTIME], [
gm_setup=`$NVCC $NVCCFLAGS --dryrun -c conftest.cu 2>&1 | tr -d '"'`
CUDA_CPPFLAGS=`echo "$gm_setup" | sed -n 's/^#. INCLUDES=//p' | sed 's/-I/-isystem /g' | xargs`
CUDA_LIBS=`echo "$gm_setup" | sed -n 's/^#. LIBRARIES=//p' | xargs`
# cuBLAS is loaded at run time, from the same folders except that of the stubs.
gm_folders=`echo $CUDA_LIBS | xargs -n 1 | sed '/stubs$/d; s/^-L/-Wl,-rpath,/' | xargs`
CUDA_LIBS="$CUDA_LIBS $gm_folders -lcudart_static -lstdc++ -ldl -lrt -lpthread"
AC_SUBST([CUDA_CPPFLAGS])
AC_SUBST([CUDA_LIBS])
])
