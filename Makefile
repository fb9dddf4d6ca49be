# The newest that pyproject.toml allows, which may not be the system's default.
PYTHON ?= $(shell command -v python3.14 || command -v python3.13 || command -v python3.12 || echo python3)
BIN := .venv/bin
BUILD_INPUTS := pyproject.toml setup.py CMakeLists.txt package.xml \
	$(wildcard requirements*.txt msg/* launch/*.py config/* scripts/*)

# A sourced ROS install must not mix with the ROS wheels in .venv.
unexport AMENT_PREFIX_PATH CMAKE_PREFIX_PATH LD_LIBRARY_PATH PYTHONPATH _ROS_WHEELS_BOOTSTRAP_COMPLETE
# Without bytecode, every node of every graph would compile the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint setup

run: setup
	@$(BIN)/mfd up $(ARGS)

test: .venv/dev-installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

setup: .venv/installed

$(BIN)/python:
	$(PYTHON) -m venv .venv

# With the guard set, the ROS wheels don't restart Python inside pip's isolated build.
PIP := _ROS_WHEELS_BOOTSTRAP_COMPLETE=1 $(BIN)/pip

.venv/installed: $(BUILD_INPUTS) | $(BIN)/python
	$(PIP) install --editable .
	@touch $@

.venv/dev-installed: $(BUILD_INPUTS) | $(BIN)/python
	$(PIP) install --editable '.[train,dev]'
	@# The tests build other projects' messages, with the tools that build ours.
	sed -n 's/^  "\(.*sys_platform.*\)",$$/\1/p' pyproject.toml | $(PIP) install -r /dev/stdin
	@touch $@ .venv/installed
