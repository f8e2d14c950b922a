PYTHON ?= python3
BIN := .venv/bin
# Each worker has a core, so BLAS must not start threads of its own. A file's tests stay together,
# to share their fixtures, and files keep their order, so that the slow browser tests start early.
IN_PARALLEL := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder
STATIC := src/phylostep/static
# Without cached bytecode, each of the many servers and kernels would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab test quick lint bundle animation benchmark browser firefox spreadsheet pythons

lab: .venv/.lab
	$(BIN)/phylostep lab $(LAB_OPTIONS)

test: lint browser firefox spreadsheet pythons build/nbgrader/bin/nbgrader
	cd js && npm test --silent
	PATH="$$PATH:$(CURDIR)/build/nbgrader/bin" $(IN_PARALLEL)

# The methods, the readers and the view's logic, with no browser.
quick: .venv/.dev js/node_modules/.installed
	cd js && npm test --silent
	$(IN_PARALLEL) src $(addprefix tests/,discovery joining parsimony questions ystr formats test_distances.py test_cli.py)

lint: .venv/.dev js/node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	cd js && npm run --silent check && node build.mjs ../build/static
	@diff -rq build/static $(STATIC) || { echo "The bundle is stale: run make bundle."; exit 1; }

bundle: js/node_modules/.installed
	cd js && npm run --silent build

animation: .venv/.dev browser
	$(BIN)/python docs/record_animation.py

# Every script, or those named as in ONLY="joining widget".
ONLY ?= $(basename $(notdir $(wildcard benchmarks/[!_]*.py)))
benchmark: .venv/.benchmark browser
	@for name in $(ONLY); do \
		$(BIN)/python benchmarks/$$name.py || exit 1; \
	done

# Debian's Chromium and its faster headless shell, given the right to install them; else a Chromium
# that is there; else Playwright's.
browser: .venv/.dev
	@test -n "$$CHROMIUM" || command -v chromium-headless-shell >/dev/null \
	|| { test "$$(id -u)" = 0 && apt-get update -qq && apt-get install -y -qq chromium chromium-headless-shell fonts-liberation; } \
	|| command -v chromium >/dev/null \
	|| $(BIN)/playwright install --with-deps chromium

# The offline pages are also tried in Firefox. Where it cannot be installed, those tests skip.
firefox:
	@test -n "$$FIREFOX" || command -v firefox-esr >/dev/null || command -v firefox >/dev/null \
	|| { test "$$(id -u)" = 0 && apt-get update -qq && apt-get install -y -qq --no-install-recommends firefox-esr; } \
	|| echo "Firefox is not installed, so pages will be tried only in Chromium."

# LibreOffice recalculates the workbooks. Where it cannot be installed, those tests skip.
spreadsheet:
	@command -v soffice >/dev/null \
	|| { test "$$(id -u)" = 0 && apt-get update -qq && apt-get install -y -qq --no-install-recommends libreoffice-calc; } \
	|| echo "LibreOffice is not installed, so workbooks will not be recalculated."

# The oldest and newest that pyproject.toml lists. Where one cannot be had, its test skips.
pythons: .venv/.dev
	@for version in $$(sed -n 's/.*Python :: \(3\.[0-9]*\).*/\1/p' pyproject.toml | sed -n '1p;$$p'); do \
		test -d build/python-$$version || $(BIN)/uv python find $$version >/dev/null 2>&1 \
		|| micromamba create -q -y -p "$(CURDIR)/build/python-$$version" -c conda-forge python=$$version 2>/dev/null \
		|| $(BIN)/uv python install $$version || echo "Python $$version is not installed."; \
	done

# It has an environment of its own, since it adds itself to every JupyterLab that it is beside.
build/nbgrader/bin/nbgrader: pyproject.toml | $(BIN)/uv
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python build/nbgrader
	$(BIN)/uv pip install --quiet --python build/nbgrader/bin/python --editable . nbgrader
	touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/.lab .venv/.dev .venv/.benchmark: .venv/.%: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --editable ".[$*]"
	touch $@

js/node_modules/.installed: js/package-lock.json
	cd js && npm ci --no-audit --no-fund --loglevel=error
	touch $@
