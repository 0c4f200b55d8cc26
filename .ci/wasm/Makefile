# Fetches what the site runs on, and compiles the kernel and Pillow for it. .ci/site runs this in
# its work folder.
SHELL := bash
CHECKOUT := ../..
HERE := $(CHECKOUT)/.ci/wasm
KERNEL := $(CHECKOUT)/mssolve/kernel
PYODIDE := pyodide-314.0.8
PYODIDE_SHA256 := 9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb
PIP := python -m pip -q --disable-pip-version-check
NANOBIND := libraries/nanobind
PILLOW := pillow/src

# Pyodide's own settings, and no fused multiply-add, so that the kernel gives the native bits.
FLAGS := -O2 -DNDEBUG -fPIC -fvisibility=hidden -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128 \
  -ffp-contract=off -fno-math-errno -fno-strict-aliasing -Iinclude
CXXFLAGS := $(FLAGS) -std=c++20 -MMD -MP -I$(KERNEL) -I$(NANOBIND)/include \
  -I$(NANOBIND)/ext/robin_map/include
# The binaryen that comes with this Emscripten is too old for more than -O1.
LINK = em++ -O1 -g0 -fwasm-exceptions -sSIDE_MODULE=2 -sWASM_BIGINT \
  -sEXPORTED_FUNCTIONS=_PyInit_$(basename $@) $^ -o $@

FOLDERS := $(notdir $(patsubst %/,%,$(sort $(dir $(wildcard $(KERNEL)/*/*.cpp)))))

.DELETE_ON_ERROR:
.SECONDEXPANSION:
all: native.so _imaging.so pyodide/done

pyodide/done: $(HERE)/Makefile
	npm pack --silent $(subst -,@,$(PYODIDE)) >/dev/null
	echo "$(PYODIDE_SHA256)  $(PYODIDE).tgz" | sha256sum --check --quiet
	mkdir -p pyodide && tar xzf $(PYODIDE).tgz -C pyodide --strip-components 1
	touch $@

libraries/done: $(HERE)/libraries.txt
	rm -rf libraries pillow pillow-*.tar.gz
	$(PIP) install --root-user-action ignore --no-deps --no-compile --target libraries \
	  --only-binary :all: --platform pyemscripten_2026_0_wasm32 -r <(grep -v ^pillow $<)
	$(PIP) download --no-deps --no-binary pillow -r <(grep ^pillow $<)
	mkdir pillow && tar xzf pillow-*.tar.gz -C pillow --strip-components 1
	touch $@

# This machine's headers, made right for 32 bits. Pyodide has zlib itself.
include/done: $(HERE)/Makefile
	rm -rf include && cp -r tools/include/python3.14 include
	cp tools/include/zlib.h tools/include/zconf.h include
	sed -i -E -e 's/((SIZE|ALIGN)OF_(LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)) 8/\1 4/' \
	  -e 's/(ALIGNOF_MAX_ALIGN_T) 16/\1 8/' -e '/^#define .*(GCC_ASM|UINT128|PERF_TRAMP)/d' \
	  include/pyconfig.h
	touch $@

# Reading the headers is most of the work, so each folder is compiled as one file.
$(FOLDERS:=.o): %.o: $$(wildcard $(KERNEL)/%/*.cpp) include/done libraries/done
	printf '#include "%s"\n' $(filter $(KERNEL)/$*/%.cpp,$(wildcard $(KERNEL)/$*/*)) >$*.cpp
	em++ $(CXXFLAGS) -c $*.cpp -o $@

nanobind.o: include/done libraries/done
	em++ $(CXXFLAGS) -DNB_COMPACT_ASSERTIONS -c $(NANOBIND)/src/nb_combined.cpp -o $@

native.so: $(FOLDERS:=.o) nanobind.o
	$(LINK)

# Of Pillow's codec libraries only zlib is here, for PNG. The browser decodes JPEG and WebP.
imaging.a: include/done libraries/done
	rm -rf objects $@ && mkdir objects
	cd objects && emcc $(FLAGS) -w -I../include -DHAVE_LIBZ -c ../$(PILLOW)/libImaging/*.c \
	  -DPILLOW_VERSION="\"$$(sed -n 's/^Version: //p' ../pillow/PKG-INFO)\"" \
	  $(patsubst %,../$(PILLOW)/%.c,_imaging decode encode map display outline path)
	emar rc $@ objects/*.o

_imaging.so: imaging.a
	$(LINK)

-include *.d
