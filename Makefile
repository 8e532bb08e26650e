# `make run` and `make test` need nothing but Go. docs/commands.md lists the other targets and their tools.

.PHONY: run test test-examples nakama lint compat determinism cross bench fuzz golden samples

GOLANGCI_LINT ?= golangci-lint
FUZZTIME ?= 30s

# Examples with heavy dependencies are modules of their own.
EXAMPLE_MODULES := $(dir $(wildcard examples/*/go.mod))

run:
	go run ./cmd/amble run

test:
	go test ./...

test-examples:
	set -e; for module in $(EXAMPLE_MODULES); do go test -C $$module ./...; done

nakama:
	CGO_ENABLED=1 go build -C examples/nakama -trimpath -buildmode=plugin -o $(CURDIR)/bin/nakama/amble.so .

# Game servers load these as plugins and must match every dependency, so they have none.
SELF_CONTAINED := . ./ability ./ambletest ./asset ./bridge ./nav ./netplay ./replay ./view

# The linter caches findings with their paths, and reads //nolint from there. So no two checkouts may share a cache.
LINT := GOLANGCI_LINT_CACHE=$(CURDIR)/bin/lint-cache $(GOLANGCI_LINT) run --allow-parallel-runners --build-tags playground,bindings

# The playground's tag embeds a folder, which must not be empty. The last line is for the wasm exports, which look unused.
lint:
	! go list -deps -f '{{with .Module}}{{if not .Main}}a self-contained package imports {{.Path}}{{end}}{{end}}' $(SELF_CONTAINED) | grep .
	! go mod graph | grep protobuf # which Nakama links into every plugin, at a version of its own
	mkdir -p $(PLAYGROUND_PAGE) && touch $(PLAYGROUND_PAGE)/index.html
	go build -o bin/amblevet ./cmd/amblevet
	set -e; for module in ./ $(EXAMPLE_MODULES); do \
		(cd $$module && go mod tidy -diff && $(LINT) ./... && go vet -vettool=$(CURDIR)/bin/amblevet ./...); \
	done
	CGO_ENABLED=1 $(LINT) ./bridge/capi
	GOOS=wasip1 GOARCH=wasm $(LINT) --tests=false --disable unused ./bridge

# The latest release. A new one also adds its samples and golden hashes to .ci/released.sha256.
RELEASE := 11dd96a

compat:
	sha256sum --check --quiet .ci/released.sha256
	GOBIN=$(CURDIR)/bin go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f
	go run ./internal/testing/compat $(RELEASE) $(CURDIR)/bin/apidiff

determinism:
	bash .ci/determinism

# Only that it compiles and links matters here, and without optimising that takes half as long.
cross:
	GOOS=windows GOARCH=amd64 go build -gcflags='all=-N -l -dwarf=false' -ldflags='-s -w' -o bin/windows/ ./cmd/amble
	GOOS=darwin GOARCH=arm64 go build -gcflags='all=-N -l -dwarf=false' -ldflags='-s -w' -o bin/macos/ ./cmd/amble

bench:
	go test -run '^$$' -bench . -benchmem -p 1 ./...

# Left to itself, Go spends a minute on shortening each input that reaches new code.
fuzz:
	set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $$package; \
		done; \
	done

# After a change that is meant to give other bits, once amble.SimulationVersion is raised.
golden:
	go test ./internal/testing/golden -run '^TestGoldenHashes$$' -update

# After a format's version is raised. Like `golden`, it overwrites nothing.
samples:
	go test ./internal/testing/samples -update

include web/web.mk
include bindings/bindings.mk
