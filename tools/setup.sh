#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that the build and the tests need, if any is missing.
set -euo pipefail
packages=(g++ make cmake ninja-build mesa-vulkan-drivers libvulkan1 xvfb xauth xdotool libxkbcommon-x11-0 libxcursor1 libxi6)

if ! command -v apt-get >/dev/null; then
    echo "No apt-get here; the tests need what these Debian packages hold: ${packages[*]}" >&2
    exit 0
fi
missing=()
for package in "${packages[@]}"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
if ((${#missing[@]})); then
    sudo=()
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
fi
