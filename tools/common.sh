# shellcheck shell=bash
# What the scripts here share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# WSL keeps nvidia-smi in a folder that root's PATH lacks.
has_card() {
  PATH=$PATH:/usr/lib/wsl/lib nvidia-smi -L &>/dev/null
}

# To the fresh folder $1.
copy_sources() {
  rm -rf "$1"
  mkdir -p "$1"
  tar -C "$root" -c --exclude=.git --exclude="*.[oa]" --exclude="*.mex" \
    --exclude=./build . | tar -C "$1" -x
}

# Copies them, configures there with any further arguments, and stays there.
# The checkout keeps any build of its own.
configure_copy() {
  copy_sources "$1"
  cd "$1" || return
  autoreconf --install --force
  ./configure "${@:2}"
}

# Runs the code in $2 in an Octave whose packages live under the folder $1.
octave_under() {
  mkdir -p "$1"
  (cd "$1" && octave-cli --no-history --norc --quiet --eval "
    pkg ('prefix', pwd (), pwd ());
    pkg ('local_list', fullfile (pwd (), 'packages'));
    $2")
}
