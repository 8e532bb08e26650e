# The npm package and its wasm. The root Makefile includes this, so paths start at the root.

.PHONY: crates wasm wasm-size web-check web-bench web-pack dist

# In bytes, gzipped.
WASM_BUDGET := 1000000

# Inlining makes these packages larger, and no tick faster.
WASM_GCFLAGS := -gcflags=./bridge/...=-l -gcflags=./netplay/...=-l -gcflags=./internal/fields=-l -gcflags=./internal/format/wire=-l

# $(call build-wasm,FLAGS AND PACKAGE,FILE)
build-wasm = GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared -trimpath -ldflags='-s -w' $(WASM_GCFLAGS) -o $(2).linked $(1) \
	&& go run ./cmd/amble-slim $(2).linked && mv $(2).linked $(2)

web/node_modules/.package-lock.json: web/package-lock.json
	cd web && npm ci

# Builds the package into web/dist.
wasm: web/node_modules/.package-lock.json
	rm -rf web/dist
	$(call build-wasm,./bridge/internal/stock,web/dist/amble.wasm)
	$(call build-wasm,-tags amble_extras ./bridge/internal/stock,web/dist/amble-extras.wasm)
	$(call build-wasm,-tags amble_nav ./bridge/internal/stock,web/dist/amble-nav.wasm)
	cd web && npx tsc -p tsconfig.build.json

wasm-size: wasm
	@size=$$(gzip -9 < web/dist/amble.wasm | wc -c); \
	echo "amble.wasm is $$size bytes gzipped, of at most $(WASM_BUDGET)"; test $$size -le $(WASM_BUDGET)

# Needs chromium on PATH, or its path in CHROMIUM.
web-check: wasm-size
	cd web && npx biome ci && npx tsc && npx vitest run
	cd examples/crates && ../../web/node_modules/.bin/biome ci && ../../web/node_modules/.bin/tsc

crates: wasm
	cd web && npx vite ../examples/crates

web-bench: wasm
	cd web && npx tsc -p bench
	node web/bench/dist/crowd.js $(LEVEL) $(SPAWNS)

web-pack: wasm
	mkdir -p dist
	cp LICENSE web/
	cd web && npm pack --pack-destination ../dist

dist: web-pack

-include web/playground/playground.mk
