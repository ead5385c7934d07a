#!/usr/bin/env bash
# Runs every test, after installing what they need. With VOLGEN_CORPUS set to a folder of glTF files, tests those too.
set -euo pipefail
cd "$(dirname "$0")/.."
tools/setup.sh --tests
# Some tests run the programs of other packages.
cargo build --release --workspace --locked
cargo test --release --workspace --locked -- ${VOLGEN_CORPUS:+--include-ignored}
