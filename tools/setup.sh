#!/usr/bin/env bash
# Installs what the build and the tests need, if any of it is missing: Debian packages, then npm packages.
set -euo pipefail
cd "$(dirname "$0")"
packages=(
    g++ make cmake ninja-build glslang-tools
    mesa-vulkan-drivers libvulkan1 xvfb xauth xdotool libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
)
command -v chromium chromium-browser >/dev/null || packages+=(chromium)
command -v npm >/dev/null || packages+=(nodejs npm)

missing=()
for package in "${packages[@]}"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here. The tests need what these Debian packages hold: ${packages[*]}" >&2
elif ((${#missing[@]})); then
    sudo=()
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
fi
[[ three/node_modules/.package-lock.json -nt three/package-lock.json ]] || npm ci --prefix three --silent --no-audit --no-fund
