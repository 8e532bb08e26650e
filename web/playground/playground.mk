# The playground: a page, and the amble command with that page inside. See docs/playground.md.

# The binary is phony because Go and Vite know best what is out of date.
.PHONY: play playground-check dist/amble

PLAYGROUND_PAGE := cmd/amble/internal/playground/dist
# The hero and the crowd are not in the default module.
PLAYGROUND_TAGS := amble_extras,amble_nav
LISTEN ?= 127.0.0.1:7780

dist/amble: wasm
	cd web && npx vite build playground --logLevel warn
	go run ./internal/testing/blob/write $(PLAYGROUND_PAGE)/blob.glb
	go run ./internal/testing/mannequin/write $(PLAYGROUND_PAGE)/hero.glb
	$(call build-wasm,-tags $(PLAYGROUND_TAGS) ./cmd/amble/internal/playground/wasm,$(PLAYGROUND_PAGE)/playground.wasm)
	CGO_ENABLED=0 go build -tags playground -trimpath -ldflags='-s -w' -o dist/ ./cmd/amble

play: dist/amble
	dist/amble play --listen $(LISTEN)

playground-check: dist/amble
	cd web && npx tsc -p playground && npx vitest run --root playground

dist: dist/amble
web-check: playground-check
