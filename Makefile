# A thin front for CMake, and the project's chores. The README has the targets to begin with,
# docs/install.md those that install, and docs/testing.md those that check.

# To GNU make this is an unused variable. BSD make, which would build nothing, stops at it.
define BSD_MAKE
.error This Makefile needs GNU make; run gmake
endef

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ_SECONDS ?= 600
FUZZERS = boards counts maps scenarios plans solve tables

# The parts of `make check`, longest first, and what they need of tools/need.sh.
STAGES = sanitize lint aarch64 windows macos page-tests soak-slice i686 package-tests pythons peer-tests
TOOLS = cmocka time ccache lemon clang clang-format clang-tidy eslint tsc aarch64 i686 mingw wine \
	wasm chromium firefox deb git pkg-config zsh fish java bmake

# The least that pyproject.toml allows; no earlier NumPy 1.23 was made for this Python.
OLDEST_PYTHON = 3.11
OLDEST_NUMPY = 1.23.2
PYTHONS = python-oldest python-newest python-free-threaded

VENV = build/venv
PIP_INSTALL = pip install -q --disable-pip-version-check --root-user-action=ignore
PYTEST = $(VENV)/bin/pytest -q
SANITIZE = -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
C_FILES = $(shell find include src cli contest python playground examples tests bench \
	-name '*.[ch]' -o -name '*.cpp')
LIBRARY_FILES = CMakeLists.txt pyproject.toml \
	$(shell find include src cli cmake python -type f -not -path '*/__pycache__/*')
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,CMAKE OPTIONS,TARGETS,FOLDER OF SOURCES)
build = cmake -S $(or $(4),.) -B $(1) -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF $(2) \
	--no-warn-unused-cli >/dev/null && cmake --build $(1) -j $(JOBS) $(if $(3),--target $(3))
need = sh tools/need.sh

# $(call cached,FOLDER THAT HOLDS THE SOURCES) COMMAND
# Every wheel and package compiles the same library. Where ccache is installed it does that once,
# provided that the compiler has one name, and each build folder lies two levels below its sources.
cached = CMAKE_C_COMPILER_LAUNCHER=$(shell command -v ccache) CCACHE_DIR=$(CURDIR)/build/ccache \
	CCACHE_BASEDIR=$(1) CC='$(CC)' SKBUILD_BUILD_DIR='build/{cache_tag}-{wheel_tag}'
TEMPORARY = $(or $(TMPDIR),/tmp)

.PHONY: all run submission playground install programs test check tools system-tools strict \
	$(STAGES) cross $(PYTHONS) package soak exhaustive fuzz $(FUZZERS:%=fuzz-%) peers bench \
	pictures clean

all:
	@echo "Building build/toyshift"
	@$(call build,build,,toyshift_command)

run: all
	build/toyshift examples/sample.txt

submission: build/submission.c
build/submission.c: contest/solution.c
	@mkdir -p build
	cp $< $@

playground:
	@$(need) wasm
	@$(call build,build/wasm,--toolchain wasm.cmake,,playground)

install:
	@echo "Building build/toyshift"
	@$(call build,build,,toyshift_command toyshift_shared)
	cmake --install build $(if $(PREFIX),--prefix $(PREFIX))

# ---- Python environments: one stamp for each list of requirements ----

$(VENV)/bin/pip:
	@$(need) python
	python3 -m venv $(VENV)

.PRECIOUS: $(VENV)/%.stamp
$(VENV)/%.stamp: tools/requirements-%.txt | $(VENV)/bin/pip
	@echo "Installing $< into $(VENV)"
	@$(VENV)/bin/$(PIP_INSTALL) -r $<
	@touch $@

$(VENV)/toyshift: $(LIBRARY_FILES) | $(VENV)/bin/pip
	@echo "Installing the Python package and NumPy into $(VENV)"
	@$(call cached,$(CURDIR)) $(VENV)/bin/$(PIP_INSTALL) .
	@touch $@

# ---- Tests ----

programs:
	@$(need) cmocka
	@$(call build,build,-DTOYSHIFT_TESTS=ON)

test: programs $(VENV)/test.stamp $(VENV)/toyshift
	ctest --test-dir build -j $(JOBS) --output-on-failure
	$(PYTEST) -n $(JOBS) tests/command tests/python

# What the stages share is made first. They then run side by side, each with JOBS of its own, so
# that no core is idle while one of them waits or works alone.
check: export TOYSHIFT_WERROR = ON
check: tools
	@$(MAKE) strict playground $(VENV)/test.stamp $(VENV)/toyshift
	@rm -f build/times.txt
	@$(MAKE) -j $(JOBS) -k --output-sync=recurse $(STAGES:%=timed-%); \
		failed=$$?; cat build/times.txt; exit $$failed

timed-%:
	@echo "---- $* ----"
	@MAKEFLAGS=--no-print-directory /usr/bin/time -q -a -o build/times.txt -f '$*: %e s, CPU %U + %S s, exit %x' \
		$(MAKE) -o all -o programs -o peers -o playground $*

tools:
	@$(need) python micromamba
	@$(MAKE) -j 3 system-tools $(VENV)/check.stamp $(PYTHONS:%=build/%/bin/python)

system-tools:
	@$(need) $(TOOLS)

strict:
	@$(need) cmocka lemon
	@$(call build,build,-DTOYSHIFT_WERROR=ON -DTOYSHIFT_TESTS=ON -DTOYSHIFT_PEERS=ON)

peer-tests: peers $(VENV)/check.stamp $(VENV)/toyshift
	$(PYTEST) -n $(JOBS) tests/peers

page-tests: all playground $(VENV)/check.stamp $(VENV)/toyshift
	@$(need) chromium firefox
	$(PYTEST) -n $(JOBS) --dist loadfile tests/page

package-tests: all package
	@$(need) git pkg-config bmake
	$(call cached,$(TEMPORARY)) $(PYTEST) tests/package

lint: all $(VENV)/check.stamp $(VENV)/toyshift
	@$(need) cmocka lemon clang-format clang-tidy eslint tsc
	clang-format --dry-run --Werror $(C_FILES)
	sh tools/tidy.sh $(JOBS) $(VENV)/bin/python $(filter-out %.h,$(C_FILES))
	$(VENV)/bin/ruff check --no-cache
	$(VENV)/bin/ruff format --no-cache --check
	$(VENV)/bin/mypy --cache-dir build/mypy
	NODE_PATH=/usr/share/nodejs eslint src/draw/page playground
	NODE_PATH=/usr/share/nodejs tsc -p src/draw/page
	NODE_PATH=/usr/share/nodejs tsc -p playground

sanitize: $(VENV)/test.stamp
	@$(need) cmocka clang
	@$(call build,build/asan,-DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DTOYSHIFT_WERROR=ON \
		-DTOYSHIFT_INSTALL=OFF -DTOYSHIFT_TESTS=ON -DCMAKE_C_FLAGS='$(SANITIZE)')
	ctest --test-dir build/asan -j $(JOBS) --output-on-failure
	TOYSHIFT=build/asan/toyshift $(PYTEST) -n $(JOBS) tests/command -m 'not release_build'
	@$(call build,build/tsan,-DCMAKE_BUILD_TYPE=None -DTOYSHIFT_TESTS=ON \
		-DCMAKE_C_FLAGS='-O1 -g1 -fsanitize=thread',toyshift_command test_failures)
	build/tsan/tests/test_failures '*threads*'
	TOYSHIFT=build/tsan/toyshift $(PYTEST) tests/command/test_batch.py -m 'not release_build'

# ---- Other platforms. These builds are optimised, and their warnings are errors ----

cross: windows macos aarch64 i686

windows: all $(VENV)/test.stamp
	@$(need) mingw wine
	@$(call build,build/windows,--toolchain cmake/windows.cmake -DTOYSHIFT_WERROR=ON)
	TOYSHIFT=build/windows/launch sh tools/wine.sh build/wine \
		$(PYTEST) -n $(JOBS) --emulator wine tests/command tests/windows tests/platforms

# Nothing here can run what this builds.
macos: export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)
macos: export ZIG_GLOBAL_CACHE_DIR = $(CURDIR)/build/zig
macos: $(VENV)/check.stamp
	@$(call build,build/macos,--toolchain cmake/macos.cmake -DTOYSHIFT_WERROR=ON -DTOYSHIFT_INSTALL=OFF)

# $(call with_tests,DEBIAN'S NAME FOR THE ARCHITECTURE)
with_tests = -DTOYSHIFT_WERROR=ON -DTOYSHIFT_INSTALL=OFF -DTOYSHIFT_TESTS=ON \
	-DCMAKE_PREFIX_PATH=$(CURDIR)/build/cmocka-$(1)/usr
build/cmocka-%/usr:
	@sh tools/unpack.sh $* $(@D) libcmocka0 libcmocka-dev

# test_deadlines is a long brute force in plain integers, which an emulator makes far longer.
aarch64: all $(VENV)/test.stamp build/cmocka-arm64/usr
	@$(need) aarch64
	@$(call build,build/aarch64,--toolchain cmake/aarch64.cmake $(call with_tests,arm64))
	ctest --test-dir build/aarch64 -j $(JOBS) --output-on-failure -E test_deadlines
	TOYSHIFT=build/aarch64/launch $(PYTEST) -n $(JOBS) --emulator qemu tests/command tests/platforms

# The kernel's headers serve both widths, but Debian keeps them in a folder for 64 bits.
I686 = -m32 -idirafter /usr/include/x86_64-linux-gnu
i686: all $(VENV)/test.stamp build/cmocka-i386/usr
	@$(need) i686
	@$(call build,build/i686,-DCMAKE_C_COMPILER=gcc -DCMAKE_C_FLAGS='$(I686)' \
		-DCMAKE_LIBRARY_ARCHITECTURE=i386-linux-gnu $(call with_tests,i386))
	ctest --test-dir build/i686 -j $(JOBS) --output-on-failure
	TOYSHIFT=build/i686/toyshift $(PYTEST) -n $(JOBS) --emulator i686 tests/command tests/platforms

# ---- One wheel, built by the newest Python, is tested on that and on the oldest ----

build/python-oldest/bin/python: PYTHON = python=$(OLDEST_PYTHON)
build/python-newest/bin/python: PYTHON = python
build/python-free-threaded/bin/python: PYTHON = python-freethreading
build/python-%/bin/python:
	@$(need) micromamba
	micromamba create -q -y -p $(CURDIR)/build/python-$* --override-channels -c conda-forge $(PYTHON) pip

build/wheel: $(LIBRARY_FILES) | build/python-newest/bin/python
	rm -rf $@
	$(call cached,$(CURDIR)) build/python-newest/bin/python -m pip wheel -q --no-deps -w $@ .

pythons: $(PYTHONS)
python-oldest: NUMPY = numpy==$(OLDEST_NUMPY)
python-newest: NUMPY = numpy
python-oldest python-newest: python-%: all build/wheel build/python-%/bin/python
	build/$@/bin/python -m $(PIP_INSTALL) --only-binary :all: -r tools/requirements-test.txt $(NUMPY)
	build/$@/bin/python -m $(PIP_INSTALL) --force-reinstall --no-deps build/wheel/*.whl
	build/$@/bin/python -m pytest -q tests/python

# A free-threaded Python has no stable ABI, so it builds a wheel of its own.
python-free-threaded: all build/python-free-threaded/bin/python
	$(call cached,$(CURDIR)) build/$@/bin/python -m $(PIP_INSTALL) --no-compile pytest .
	build/$@/bin/python -m pytest -q tests/python/test_saving.py tests/python/test_solving.py

# ---- Long runs ----

soak-slice: SLICE = -m 'not large'
soak soak-slice: programs $(VENV)/test.stamp $(VENV)/toyshift
	$(PYTEST) -n $(JOBS) --dist loadgroup tests/soak $(SLICE)

exhaustive:
	@$(need) cmocka
	@$(call build,build,-DTOYSHIFT_TESTS=ON,exhaustive)
	build/tests/exhaustive

fuzz: $(FUZZERS:%=fuzz-%)
build/fuzz/built: $(LIBRARY_FILES) $(wildcard tests/fuzz/*.[ch])
	@$(need) clang
	@$(call build,build/fuzz,-DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DTOYSHIFT_INSTALL=OFF \
		-DTOYSHIFT_FUZZ=ON -DCMAKE_C_FLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link')
	@touch $@
$(FUZZERS:%=fuzz-%): fuzz-%: build/fuzz/built
	@mkdir -p build/fuzz/corpus/$*
	build/fuzz/tests/fuzz/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -timeout=10 -max_len=600 \
		-verbosity=0 -print_final_stats=1 -artifact_prefix=tests/fuzz/cases/$*/ \
		build/fuzz/corpus/$* tests/fuzz/cases/$*

# ---- Packages, figures and pictures ----

# auditwheel checks which glibc the wheel needs, and gives it the manylinux tag that says so.
package: playground $(VENV)/check.stamp
	@$(need) deb
	rm -rf dist build/unaudited
	@export $(call cached,$(CURDIR)); $(call build,build/package,-DCMAKE_INSTALL_PREFIX=/usr)
	cd build/package && cpack >/dev/null && cpack --config CPackSourceConfig.cmake >/dev/null
	$(call cached,$(TEMPORARY)) $(VENV)/bin/python -m build --outdir build/unaudited . >/dev/null
	PATH="$(CURDIR)/$(VENV)/bin:$$PATH" auditwheel repair --wheel-dir dist build/unaudited/*.whl
	mv build/package/*.deb build/package/*.tar.gz build/unaudited/*.tar.gz dist
	cp build/playground.html dist/toyshift-playground.html
	@ls dist

peers:
	@$(need) lemon
	@$(call build,build,-DTOYSHIFT_PEERS=ON,toyshift_command lemon_peer time_toyshift do_nothing)

bench: peers playground $(VENV)/bench.stamp $(VENV)/toyshift
	@$(need) hyperfine time chromium
	$(VENV)/bin/python -m bench $(PARTS)

pictures: all playground $(VENV)/check.stamp
	@$(need) chromium
	$(VENV)/bin/python playground/picture.py build/playground.html docs/pictures/playground.png
	build/toyshift --format svg <examples/sample.txt >docs/pictures/sample.svg
	build/toyshift generate --family fill --size 16 | build/toyshift -o docs/pictures/fill.svg

clean:
	rm -rf build dist
