# pkg install builds in this folder; the real build is one level up.  It
# installs inst/ but not tests/, so the suites, and the examples that they run,
# are copied there for pkg test.  Those that take long, or gigabytes, are not.

heavy = edges full-card interrupt large long-scans soak

all:
	$(MAKE) -C ..
	mkdir -p ../inst/tests
	cp -R ../examples ../inst
	cp ../tests/support/*.m $(filter-out $(heavy:%=../tests/%-tst),$(wildcard ../tests/*-tst)) \
	  ../inst/tests
