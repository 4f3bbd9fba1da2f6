PYTHON ?= python3
VENV ?= .venv
DATA ?= ../shared/data
BIN = $(VENV)/bin
# Python compiles a module when it is first imported, and most of those installed never are.
INSTALL = $(BIN)/python -m pip install --no-compile --disable-pip-version-check $(CONSTRAINTS)
unexport PYTHONDONTWRITEBYTECODE
# An install compiles the bundled data, so a change to any of these needs a new one.
BUILD_INPUTS = setup.cfg setup.py pyproject.toml \
	$(wildcard resources/*.* resources/compilers/*.py resources/languages/*) \
	$(wildcard resources/equivalents/* resources/names/*) \
	$(wildcard spacy_msa/lang/*.py spacy_msa/lang/english/*.py spacy_msa/normalization/*.py) \
	spacy_msa/reading/analysis.py

.PHONY: demo test test-lowest lint docs benchmarks language clean-kernels

demo: $(VENV)/.core
	$(BIN)/spacy-msa dedup examples/posts.jsonl --explain -o kept.jsonl

test: $(VENV)/.test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

# The same tests with the oldest version of each dependency that setup.cfg allows.
test-lowest:
	mkdir -p .venv-lowest
	sed -n '/^install_requires/,/^test =/s/^ *\([A-Za-z0-9.-]*\).*>=\([0-9.]*\).*/\1==\2/p' setup.cfg \
		> .venv-lowest/lowest.txt
	$(MAKE) test VENV=.venv-lowest CONSTRAINTS="--constraint .venv-lowest/lowest.txt"

lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: $(VENV)/.core
	$(BIN)/python -m docs.write_api

benchmarks: $(VENV)/.benchmarks
	$(BIN)/python -m benchmarks --data-dir $(DATA) $(ONLY)

language: $(VENV)/.benchmarks
	$(INSTALL) --quiet sentence-transformers
	$(BIN)/python -m benchmarks.fit_equivalents $(DATA) $(CODE)
	$(INSTALL) --quiet --editable .

clean-kernels:
	find spacy_msa -name '*.nb[ic]' -delete

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.core: $(BUILD_INPUTS) | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

# Pyserini would bring torch, and its Lucene part needs none of its own requirements.
$(VENV)/.test: $(BUILD_INPUTS) | $(BIN)/python
	$(INSTALL) --quiet --editable '.[test]'
	$(INSTALL) --quiet --no-deps pyserini==1.6.0
	touch $(VENV)/.core $@

# Only WordLlama's vector files are used.
$(VENV)/.benchmarks: $(VENV)/.test
	$(INSTALL) --quiet --editable '.[benchmarks]'
	$(INSTALL) --quiet --no-deps wordllama
	touch $@
