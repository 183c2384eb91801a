# Each target builds what it needs in .venv. `make help` lists them.
BIN := .venv/bin
LOOPBACK := ECS_TETRIS_INTERFACES=127.0.0.1 ECS_TETRIS_DISCOVERY=off

.PHONY: play test test-quick test-slow test-windows standalone standalone-windows lint bench demo soak fuzz mutate sounds sprites screenshots docs help

play: .venv/.game  ## play a marathon; ARGS="sprint --level 5" chooses another game
	@$(BIN)/ecs-tetris play $(ARGS)

test: .venv/.test  ## run all but the slow tests; ARGS goes to pytest
	$(BIN)/python -m pytest -n auto -m "not slow" $(ARGS)

test-quick: .venv/.test  ## run only the tests that start no process and no window
	$(BIN)/python -m pytest -n auto -m "not (slow or process or window)" $(ARGS)

test-slow: .venv/.test  ## run the long tests that `make test` leaves out
	ECS_TETRIS_FUZZ=full $(BIN)/python -m pytest -n auto -m "slow or hypothesis" $(ARGS)

test-windows: .venv/.windows  ## run the tests and play a game on Windows Python, under Wine
	@bash tools/wine.sh test $(ARGS)

standalone: .venv/.game  ## build dist/ecs-tetris-SYSTEM, which needs no Python
	$(BIN)/python tools/standalone/build.py

standalone-windows: .venv/.windows  ## build and try dist/ecs-tetris-win32, under Wine
	@bash tools/wine.sh standalone

lint: .venv/.lint  ## style, types for three platforms, and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	for platform in linux darwin win32; do $(BIN)/mypy --platform $$platform || exit 1; done
	$(BIN)/lint-imports --no-cache

bench: .venv/.test .venv/.peers  ## measure everything; ARGS=placements runs one benchmark
	$(LOOPBACK) $(BIN)/python -m benchmarks $(ARGS)

demo: .venv/.game  ## show the game at work, with no display
	@$(LOOPBACK) $(BIN)/python -m tools.demo

soak: .venv/.test  ## play 10,000 matches on a faulty fake network
	ECS_TETRIS_MATCHES=10000 $(BIN)/python -m pytest -n auto tests/versus/test_fake_network.py

fuzz: .venv/.test  ## fuzz every parser for some minutes each
	ECS_TETRIS_FUZZ=long $(BIN)/python -m pytest -n auto tests/fuzz

mutate: .venv/.test  ## break each system on purpose, and see that its tests notice
	$(BIN)/python -m tools.mutate $(ARGS)

sounds: .venv/.test  ## synthesise assets/sounds and assets/music again
	$(BIN)/python -m tools.make_sounds

sprites: .venv/.game  ## draw the sprites of the shipped mods and the backdrops again
	$(BIN)/python -m tools.make_sprites
	$(BIN)/python -m tools.make_backdrops
	$(BIN)/python -m tools.make_blobs

screenshots: .venv/.test  ## make the pictures in docs/images from the real game
	$(LOOPBACK) $(BIN)/python -m tools.screenshots

docs: .venv/.game  ## write docs/settings.md from the declarations
	$(BIN)/python -m ecs_tetris.config.reference.page > docs/settings.md

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 13

.venv/.game: pyproject.toml
	@sh tools/make_venv.sh
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@
	@echo "Installed. Run the game as $(BIN)/ecs-tetris, or as ecs-tetris after '. $(BIN)/activate'."

# Other engines to measure against. One pins an old websockets, so they stay apart.
.venv/.peers: .venv/.game
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-warn-conflicts --upgrade \
		--target .venv/peers tetris==1.0.0a0 botris-interface==0.1.21
	@touch $@

.venv/.%: .venv/.game
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
