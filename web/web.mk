# The npm package and its wasm. The root Makefile includes this, so paths start at the root.

.PHONY: wasm web-check web-pack dist

web/node_modules/.package-lock.json: web/package-lock.json
	cd web && npm ci

# Builds the package into web/dist.
wasm: web/node_modules/.package-lock.json
	GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared -trimpath -ldflags='-s -w' -o web/dist/amble.wasm ./cmd/amble-wasm
	cd web && npx tsc -p tsconfig.build.json

# Needs chromium on PATH, or its path in CHROMIUM.
web-check: wasm
	cd web && npx biome ci && npx tsc && npx vitest run

web-pack: wasm
	mkdir -p dist
	cp LICENSE web/
	cd web && npm pack --pack-destination ../dist

dist: web-pack

-include web/playground/playground.mk
