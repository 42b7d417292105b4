AC_PREREQ([2.69])
AC_INIT([gpuminmax], m4_esyscmd_s([sed -n 's/^Version: //p' DESCRIPTION]))
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
dnl There is no config.h.  With one, `make all` starts a second make, which races
dnl with any other target of the first.
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])
dnl pkg install unpacks with fresh timestamps, which must not call Autotools.
AM_MAINTAINER_MODE([disable])

: "${CFLAGS=-O3}" "${CXXFLAGS=-O2}"
AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
AC_PROG_RANLIB

AC_ARG_VAR([OCTAVE], [Octave's interpreter])
AC_ARG_VAR([MKOCTFILE], [Octave's mkoctfile])
AC_CHECK_PROGS([OCTAVE], [octave-cli octave])
AC_CHECK_PROGS([MKOCTFILE], [mkoctfile])
AS_IF([test -z "$MKOCTFILE"],
  [AC_MSG_ERROR([mkoctfile is missing; install Octave's development files])])
OCTAVE_CPPFLAGS=`$MKOCTFILE -p INCFLAGS | sed 's/-I/-isystem /g'`
AC_SUBST([OCTAVE_CPPFLAGS])

GM_CUDA

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AS_IF([test -n "$NVCC"],
  [AC_MSG_NOTICE([building for the CPU and for CUDA architectures $gm_archs])],
  [AC_MSG_NOTICE([no CUDA Toolkit: building for the CPU alone])])
