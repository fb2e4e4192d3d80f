#!/usr/bin/env bash
# Sourced by scripts that need a program that the machine may lack.

# need PROGRAM CONDA_PACKAGE DEBIAN_PACKAGE
# Puts PROGRAM on PATH. A missing one comes from conda-forge into .tools/, else from apt as root.
need() {
  local program=$1 conda_package=$2 debian_package=$3 prefix=$PWD/.tools/$1 conda
  if command -v "$program" >/dev/null; then
    return
  fi
  if [ ! -x "$prefix/bin/$program" ] && conda=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "Installing $conda_package from conda-forge into $prefix"
    "$conda" create -y -q -p "$prefix" --override-channels -c conda-forge "$conda_package" || true
  fi
  if [ -x "$prefix/bin/$program" ]; then
    PATH=$PATH:$prefix/bin
  elif [ -n "$debian_package" ] && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    echo "Installing $debian_package with apt"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$debian_package"
  else
    echo "$program is not on PATH. With micromamba, mamba or conda, it would be installed." >&2
    return 1
  fi
}

# unpack PROGRAM DEBIAN_PACKAGE...
# Like need, for a program whose package would start a service if it were installed. It is unpacked
# into .tools/ from the first of the packages that the system's release has.
unpack() {
  local program=$1 prefix=$PWD/.tools/$1 package
  shift
  if command -v "$program" >/dev/null; then
    return
  fi
  if [ ! -x "$prefix/usr/bin/$program" ] && command -v apt-get >/dev/null; then
    echo "Unpacking $program with apt into $prefix"
    [ "$(id -u)" != 0 ] || apt-get update -qq || true
    mkdir -p "$prefix"
    for package in "$@"; do
      if (cd "$prefix" && apt-get download -qq "$package" 2>/dev/null); then
        dpkg-deb --fsys-tarfile "$prefix"/*.deb | tar -x -C "$prefix" "./usr/bin/$program" || true
        rm "$prefix"/*.deb
        break
      fi
    done
  fi
  if [ ! -x "$prefix/usr/bin/$program" ]; then
    echo "$program is not on PATH, and apt could not fetch it." >&2
    return 1
  fi
  PATH=$PATH:$prefix/usr/bin
}

# The last resort for a machine with only a JDK: Maven fetches Node.js's own build.
download_node() {
  if [ ! -x .tools/node/npm ]; then
    echo "Downloading Node.js into $PWD/.tools/node"
    ./mvnw -B -q -N com.github.eirslett:frontend-maven-plugin:1.15.1:install-node-and-npm \
      -DnodeVersion=v20.20.2 -DinstallDirectory=.tools
  fi
  PATH=$PWD/.tools/node:$PATH
}
