# docs/building.md says what each of these does.
TOOLS := . scripts/env.sh &&
CTEST := $(TOOLS) ctest --parallel $(shell nproc 2>/dev/null || echo 2)

PREFIX ?= $(HOME)/.local

.PHONY: play build web windows sdk install package docs test quick audit soak bench assets picture lint format setup setup-tests clean
.NOTPARALLEL:

play: setup
	@scripts/play

build: setup
	@scripts/build native

web: setup
	@scripts/build web

windows: setup
	@scripts/windows

sdk: setup
	@rm -rf build/sdk
	@scripts/install build/sdk

install: export JOUNCE_PREFIX := $(PREFIX)
install: setup
	@scripts/install "$$JOUNCE_PREFIX"

package: sdk
	@scripts/package

docs: setup
	@$(TOOLS) node command/jounce.mjs reference include >docs/api.md

quick: build
	@$(CTEST) --preset native --label-exclude screen

audit: build
	@$(CTEST) --preset native --label-regex audit

test: export JOUNCE_WITHOUT_WINDOWS := 1
test: setup-tests build web package
	@scripts/build sanitize
	@$(CTEST) --preset native
	@$(CTEST) --preset sanitize
	@$(CTEST) --preset web
	@$(TOOLS) npm test
	@$(TOOLS) node --test --test-concurrency=1 tests/npm/*.test.mjs tests/sdk/*.test.mjs

soak: setup-tests build web package
	@scripts/soak $(PARTS)

bench: setup-tests
	@scripts/bench

assets: build
	@build/native/tools/forge
	@build/native/tests/fonts/make_ui_assets examples/assets
	@$(TOOLS) node tests/formats/make-fixtures.mjs >/dev/null

picture: build
	@build/bin/jelly --ticks 100 --screenshot docs/jelly.png --size 1120x630 --quality high
	@build/bin/sumo --replay games/sumo/replays/party.replay --ticks 420 --screenshot docs/sumo.png --size 800x450 --quality high
	@scripts/thumbnails

lint: setup-tests build web
	@scripts/lint

format: setup
	@scripts/lint --fix

setup:
	@scripts/setup

setup-tests:
	@scripts/setup --tests

clean:
	rm -rf build
