#!/usr/bin/env bash
# Installs both binaries from the packaged crates and from this Git repository, and runs them in an empty folder.
# With --quick, only checks that the packaged crates compile on their own.
set -euo pipefail
cd "$(dirname "$0")/.."
repository=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$repository/target}
crates=(volgen volgen-viewer volgen-assets volgen-shaders)

# The crates are unpacked side by side, with each standing in for its published self.
cargo package --quiet --locked --allow-dirty --no-verify "${crates[@]/#/--package=}"
version=$(cargo pkgid --package volgen | sed 's/.*[#@]//')
printf '[workspace]\nresolver = "3"\nmembers = ["volgen*"]\n\n[patch.crates-io]\n' >"$scratch/Cargo.toml"
for crate in "${crates[@]}"; do
    tar --extract --touch --file "$CARGO_TARGET_DIR/package/$crate-$version.crate" --directory "$scratch"
    echo "$crate = { path = \"$crate-$version\" }" >>"$scratch/Cargo.toml"
done
cp Cargo.lock "$scratch"
cargo check --quiet --workspace --manifest-path "$scratch/Cargo.toml"
echo "The packaged crates compile."
[[ ${1:-} == --quick ]] && exit

try() {
    mkdir "$1/empty"
    (cd "$1/empty" && ../bin/volgen demo && ../bin/volgen-view --screenshot demo.png && test -s demo.shadow.glb -a -s demo.png)
    echo "The install in $1 works."
}
for crate in volgen volgen-viewer; do
    cargo install --quiet --locked --path "$scratch/$crate-$version" --root "$scratch/from-crates"
    cargo install --quiet --locked --git "file://$repository" "$crate" --root "$scratch/from-git"
done
try "$scratch/from-crates"
try "$scratch/from-git"
