# pkg install builds in this folder; the real build is one level up.  It
# installs inst/ but not tests/, so the suites, and the examples that they run,
# are copied there for pkg test.  They go into one folder with their helpers,
# which pkg test would not find otherwise.

# These take long or gigabytes, or need the source tree.
left_out = edges faults gui interrupt large long-scans manual \
  programs soak
suites = $(filter-out $(addprefix %/,$(left_out:=-tst)),$(wildcard ../tests/*/*-tst))

# pkg shows only what goes to standard error, and the build takes minutes.
all:
	@echo "Compiling gpuminmax, which takes a few minutes" >&2
	$(MAKE) --no-print-directory -C .. >&2
	mkdir -p ../inst/tests
	cp -R ../examples ../inst
	cp ../tests/support/*.m $(suites) ../inst/tests
