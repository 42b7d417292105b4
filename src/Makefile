# pkg install builds in this folder; the real build is one level up.  It
# installs inst/ but not tests/, so the suites, and the examples that they run,
# are copied there for pkg test.

all:
	$(MAKE) -C ..
	mkdir -p ../inst/tests
	cp -R ../examples ../inst
	cp ../tests/support/*.m ../tests/*-tst ../inst/tests
