#!/usr/bin/env bash
# Installs what is missing on Debian or Ubuntu: a C++ compiler for meshoptimizer, and with --tests all that those run.
set -euo pipefail
cd "$(dirname "$0")"
packages=()
command -v c++ >/dev/null || packages+=(g++)
if [[ ${1:-} == --tests ]]; then
    packages+=(make cmake ninja-build glslang-tools)
    packages+=(mesa-vulkan-drivers libvulkan1 xvfb xauth xdotool libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)
    command -v chromium chromium-browser >/dev/null || packages+=(chromium)
    command -v npm >/dev/null || packages+=(nodejs npm)
fi

missing=()
for package in ${packages[@]+"${packages[@]}"}; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
if ((${#missing[@]})) && ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here. Make sure that you have what these Debian packages hold: ${missing[*]}" >&2
elif ((${#missing[@]})); then
    echo "Installing ${missing[*]}" >&2
    sudo=()
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
fi
if [[ ${1:-} == --tests && ! three/node_modules/.package-lock.json -nt three/package-lock.json ]]; then
    npm ci --prefix three --silent --no-audit --no-fund
fi
