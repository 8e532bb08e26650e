# The C library, the C# package and the engines' layers. The root Makefile includes this, so paths start at the root.

.PHONY: c c-dist dotnet-dist bindings-programs bindings-check bindings-bench FORCE

# The C compiler for each target.
CC_linux-amd64 ?= x86_64-linux-gnu-gcc
CC_linux-arm64 ?= aarch64-linux-gnu-gcc
CC_windows-amd64 ?= x86_64-w64-mingw32-gcc

# A main package of your own puts your abilities in the library.
C_MAIN ?= ./bindings/c/library

C_FLAGS := -O2 -Wall -Wextra -Wpedantic -Werror
DOTNET := DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 dotnet
BUILT := bin/bindings

# $(call build-c,TARGET,PACKAGE,FILE,LINKER FLAG). Go writes a header of its own beside the file.
build-c = CGO_ENABLED=1 GOOS=$(firstword $(subst -, ,$(1))) GOARCH=$(lastword $(subst -, ,$(1))) CC=$(CC_$(1)) \
	go build -buildmode=c-shared -trimpath -ldflags='-s -w -extldflags=$(4)' -o $(3) $(2) && rm -f $(basename $(3)).h

SONAME := -Wl,-soname,libamble.so

# Each is a prefix for CMake and pkg-config. They are always built, since Go knows best what is out of date.
dist/amble-c-%: FORCE
	rm -rf $@
	mkdir -p $@/include $@/lib/pkgconfig $@/lib/cmake/amble
	$(if $(findstring windows,$*), \
		$(call build-c,$*,$(C_MAIN),$@/bin/amble.dll,$(IMPORT_LIBRARY)), \
		$(call build-c,$*,$(C_MAIN),$@/lib/libamble.so,$(SONAME)))
	cp bridge/capi/amble.h bindings/c/amble_unreal.h $@/include
	cp bindings/c/amble.pc $@/lib/pkgconfig
	cp bindings/c/amble-config.cmake $@/lib/cmake/amble
	cp LICENSE $@

IMPORT_LIBRARY = -Wl,--out-implib,$(abspath $@)/lib/amble.lib

c: dist/amble-c-linux-amd64

c-dist: dist/amble-c-linux-amd64 dist/amble-c-linux-arm64 dist/amble-c-windows-amd64

# Unity takes the package as source. Godot takes it from NuGet's file.
dotnet-dist: c-dist
	$(DOTNET) pack bindings/dotnet/Amble -c Release --disable-build-servers -p:Natives=$(CURDIR)/dist -o dist
	rm -rf dist/unity dist/godot
	cp -r bindings/unity bindings/godot dist
	mkdir -p dist/unity/Core dist/unity/Plugins/x86_64
	cd bindings/dotnet/Amble && cp -r *.cs Engines Interop $(CURDIR)/dist/unity/Core
	cp dist/amble-c-linux-amd64/lib/libamble.so dist/amble-c-windows-amd64/bin/amble.dll dist/unity/Plugins/x86_64
	cp LICENSE dist/unity/LICENSE.md

dist: dotnet-dist

$(BUILT)/probes.h: FORCE
	mkdir -p $(@D)
	go run ./bridge/internal/generate -probes $@

$(BUILT)/%/test: $(BUILT)/probes.h FORCE
	$(call build-c,linux-$*,./bindings/c/test/library,$(@D)/libamble.so,$(SONAME))
	$(CC_linux-$*) -std=c99 $(C_FLAGS) -Ibridge/capi -Ibindings/c -I$(BUILT) -o $@ bindings/c/test/*.c \
		-L$(@D) -lamble -lm -pthread '-Wl,-rpath,$$ORIGIN'

bindings-programs: $(BUILT)/amd64/test
	$(DOTNET) build bindings/dotnet/Amble.Tests -c Release --disable-build-servers -v quiet -o $(BUILT)/dotnet

# The example is built as users would: as C through CMake, and as C++ through pkg-config.
bindings-check: bindings-programs $(BUILT)/arm64/test c
	cmake -S bindings/c/example -B $(BUILT)/example --log-level=WARNING \
		-DCMAKE_PREFIX_PATH=$(CURDIR)/dist/amble-c-linux-amd64 -DCMAKE_C_FLAGS='$(C_FLAGS)'
	cmake --build $(BUILT)/example
	$(CXX) -std=c++11 $(C_FLAGS) -include amble_unreal.h -o $(BUILT)/example/walk++ -x c++ bindings/c/example/walk.c \
		$$(PKG_CONFIG_PATH=dist/amble-c-linux-amd64/lib/pkgconfig pkg-config --cflags --libs amble) \
		-Wl,-rpath,$(CURDIR)/dist/amble-c-linux-amd64/lib
	go test -tags bindings -count=1 ./bindings
	for folder in bindings examples/nakama; do $(DOTNET) format whitespace $$folder --folder --verify-no-changes || exit; done

bindings-bench: bindings-programs
	go test -tags bindings -run '^$$' -bench Crowd -benchtime 5x ./bindings \
		$(if $(LEVEL),-level $(abspath $(LEVEL)) -spawns $(abspath $(SPAWNS)))
