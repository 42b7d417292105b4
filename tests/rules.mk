## `make check`, and the proofs that need a build or a tool of their own.

suites = $(abs_srcdir)/tests
RUN_TESTS = --path $(suites)/support $(srcdir)/tools/run_tests.m

## Runs the command that follows on each file, several at a time.
JOBS = 2
FOR_EACH = xargs -n 1 -P $(JOBS)

check_PROGRAMS = tests/core/core_test
tests_core_core_test_SOURCES = tests/core/core_test.c
test_programs = $(check_PROGRAMS)

## One suite fills the card and one measures time, so they run alone.
check-local: $(check_PROGRAMS) $(gateway)
	tests/core/core_test
	ls $(abs_srcdir)/inst/*.m $(suites)/*-tst $(suites)/manual/manual-tst | \
	  grep -Ev '/(large|session|threads)-tst' | $(FOR_EACH) $(RUN_OCTAVE) $(RUN_TESTS)
	$(RUN_OCTAVE) $(RUN_TESTS) $(suites)/large-tst $(suites)/session-tst \
	  $(suites)/threads-tst

CASES = 100000
check-random: $(gateway)
	GPUMINMAX_CASES=$(CASES) $(RUN_OCTAVE) $(RUN_TESTS) \
	  $(suites)/random-tst $(suites)/arguments-tst

## ASan and UBSan.  Octave itself leaks at exit, and recording the stacks of its
## allocations takes minutes.  Suites that measure time or memory are left out.

SANITIZE = -g -fsanitize=address,undefined -fno-sanitize-recover=all
EXTRA_LIBRARIES = libsanitized.a
libsanitized_a_SOURCES = $(host_sources) src/cuda/absent.c
libsanitized_a_CFLAGS = $(AM_CFLAGS) $(SANITIZE)
sanitized = tests/sanitized/core_test tests/sanitized/__gpuminmax__.mex

tests/sanitized/core_test: tests/core/core_test.c libsanitized.a
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(COMPILE) $(SANITIZE) -o $@ \
	  $(srcdir)/tests/core/core_test.c libsanitized.a -lm

tests/sanitized/__gpuminmax__.mex: $(mex_sources) $(mex_headers) libsanitized.a
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(MEX_BUILD) $(SANITIZE) -o $@ \
	  $(mex_sources:%=$(srcdir)/%) libsanitized.a -lm

check-sanitizers:
	$(MAKE) CFLAGS=-O1 $(sanitized)
	tests/sanitized/core_test
	ls $(abs_srcdir)/inst/*.m $(suites)/*-tst | \
	  grep -Ev '/(large|session|soak|threads)-tst' | $(FOR_EACH) env \
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:malloc_context_size=0 \
	GPUMINMAX_BACKEND=cpu \
	  $(PLAIN_OCTAVE) --path $(abs_builddir)/tests/sanitized $(RUN_TESTS)

## These two need a card.

COMPUTE_SANITIZER = compute-sanitizer
check-kernels: $(gateway)
	for tool in memcheck racecheck initcheck synccheck; do \
	  $(COMPUTE_SANITIZER) --tool $$tool --error-exitcode 1 \
	    $(RUN_OCTAVE) --path $(suites)/support --eval every_kernel || exit 1; \
	done

faulty = tests/faults/__gpuminmax__.mex
if HAVE_CUDA
test_programs += $(faulty)
endif
EXTRA_LIBRARIES += libfaulty.a
libfaulty_a_SOURCES = $(cuda_sources) tests/faults/inject.h
libfaulty_a_CPPFLAGS = $(AM_CPPFLAGS) -include $(srcdir)/tests/faults/inject.h

$(faulty): tests/faults/inject.c libfaulty.a $(gateway)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(MEX_BUILD) -o $@ \
	  -DmexFunction=gm_product_gateway $$(echo $(CUDA_CPPFLAGS) | sed 's/-isystem /-I/g') \
	  $(srcdir)/tests/faults/inject.c $(mex_sources:%=$(srcdir)/%) \
	  $(libfaulty_a_OBJECTS) $(LDADD)

check-faults: $(faulty)
	$(PLAIN_OCTAVE) --path $(abs_builddir)/tests/faults $(RUN_TESTS) \
	  $(suites)/faults/faults-tst

.PHONY: check-random check-sanitizers check-kernels check-faults

EXTRA_DIST += $(srcdir)/tests/support/*.m $(srcdir)/tests/*-tst tests/manual/manual-tst \
  tests/faults/faults-tst tests/faults/inject.c
CLEANFILES += $(EXTRA_LIBRARIES) $(sanitized) $(faulty)
