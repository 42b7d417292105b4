## `make check`, and the proofs that need a build or a tool of their own.

suites = $(abs_srcdir)/tests
RUN_TESTS = --path $(suites)/support $(srcdir)/tools/run_tests.m
JOBS = 2
RUN_SUITES = $(srcdir)/tools/run_suites $(JOBS)

c_test_sources = \
  tests/c/cgroup_test.c tests/c/executor_test.c tests/c/fake_backends.c \
  tests/c/forecast_test.c tests/c/harness.c tests/c/lowering_test.c \
  tests/c/machines_test.c tests/c/nodes.c tests/c/problems.c \
  tests/c/scheduler_test.c tests/c/threads_test.c \
  tests/c/two_inputs_test.c tests/c/view_test.c
c_test_headers = tests/c/fake_backends.h tests/c/harness.h tests/c/nodes.h \
  tests/c/problems.h
WRAPS = -Wl,--wrap=pthread_create,--wrap=gm_seconds

check_PROGRAMS = tests/c/c_tests
tests_c_c_tests_SOURCES = $(c_test_sources) $(c_test_headers)
tests_c_c_tests_CPPFLAGS = $(AM_CPPFLAGS)
tests_c_c_tests_LDFLAGS = $(WRAPS)
if HAVE_CUDA
tests_c_c_tests_SOURCES += tests/c/limits_test.c
tests_c_c_tests_CPPFLAGS += -DWITH_KERNELS
endif
test_programs = $(check_PROGRAMS)

## Other CUDA code in the process, with a runtime of its own.
neighbour = tests/runtime/cuda_neighbour.mex
if HAVE_CUDA
test_programs += $(neighbour)
check_DATA = $(neighbour)
endif
$(neighbour): tests/runtime/cuda_neighbour.c
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(MEX_BUILD) $(MEX_CUDA_CPPFLAGS) -o $@ \
	  $(srcdir)/tests/runtime/cuda_neighbour.c $(CUDA_LIBS)

## make check [SUITES=regexp]
SUITES = .
ALL_SUITES = $(suites)/*/*-tst $(abs_srcdir)/inst/*.m $(abs_srcdir)/inst/fallback/*.m
check-local: $(check_PROGRAMS) $(check_DATA) $(gateway)
	@ls -U $(ALL_SUITES) $(check_PROGRAMS) | grep -v faults-tst | \
	  grep -E '$(SUITES)' | \
	  $(RUN_SUITES) $(RUN_OCTAVE) --path $(abs_builddir)/tests/runtime $(RUN_TESTS)

CASES = 100000
check-random: $(gateway)
	GPUMINMAX_CASES=$(CASES) $(RUN_OCTAVE) $(RUN_TESTS) \
	  $(suites)/ops/random-tst $(suites)/mex/arguments-tst

## ASan and UBSan.  Octave itself leaks at exit, and recording the stacks of its
## allocations takes minutes.  Suites that measure time or memory are left out.

SANITIZE = -g -fsanitize=address,undefined -fno-sanitize-recover=all
EXTRA_LIBRARIES = libsanitized.a libsanitized_gateway.a
libsanitized_a_SOURCES = $(host_sources) src/cuda/absent.c
libsanitized_a_CFLAGS = $(AM_CFLAGS) $(SANITIZE)
libsanitized_gateway_a_SOURCES = $(libgateway_a_SOURCES)
libsanitized_gateway_a_CPPFLAGS = $(GATEWAY_CPPFLAGS)
libsanitized_gateway_a_CFLAGS = $(AM_CFLAGS) $(SANITIZE)
libsanitized_gateway_a_CXXFLAGS = $(AM_CXXFLAGS) $(SANITIZE) -fno-sanitize=vptr
sanitized = tests/sanitized/c_tests tests/sanitized/__gpuminmax__.mex

tests/sanitized/c_tests: $(c_test_sources) $(c_test_headers) libsanitized.a
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(COMPILE) $(SANITIZE) -o $@ \
	  $(c_test_sources:%=$(srcdir)/%) $(WRAPS) libsanitized.a -lm

tests/sanitized/__gpuminmax__.mex: $(entry_point) libsanitized_gateway.a libsanitized.a
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(MEX_BUILD) $(SANITIZE) -o $@ \
	  $(entry_point) libsanitized_gateway.a libsanitized.a -lm

unsanitized = faults|gui|interrupt|large|manual|programs|session|soak|threads
check-sanitizers:
	$(MAKE) CFLAGS=-O1 CXXFLAGS=-O0 $(sanitized)
	tests/sanitized/c_tests
	ls -U $(suites)/*/*-tst $(abs_srcdir)/inst/*.m | \
	  grep -Ev '/($(unsanitized))-tst' | $(RUN_SUITES) env \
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
	  -DmexFunction=gm_product_gateway $(MEX_CUDA_CPPFLAGS) \
	  $(srcdir)/tests/faults/inject.c $(entry_point) libgateway.a \
	  $(libfaulty_a_OBJECTS) $(LDADD)

check-faults: $(faulty)
	$(PLAIN_OCTAVE) --path $(abs_builddir)/tests/faults $(RUN_TESTS) \
	  $(suites)/faults/faults-tst

.PHONY: check-random check-sanitizers check-kernels check-faults

EXTRA_DIST += $(srcdir)/tests/support/*.m $(srcdir)/tests/*/*-tst \
  tests/faults/inject.c tests/runtime/cuda_neighbour.c
CLEANFILES += $(EXTRA_LIBRARIES) $(sanitized) $(faulty) $(neighbour)
