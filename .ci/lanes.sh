# shellcheck shell=bash
# What .ci/run and .ci/long share. Each file in .ci/steps installs what it needs, and can also be run alone.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
mkdir -p target
export CARGO_INCREMENTAL=0 INSTALL_LOCK=$PWD/target/install.lock

# The two lanes take turns at installing.
# shellcheck disable=SC2317 # The steps call it.
apt-get() { flock "$INSTALL_LOCK" apt-get "$@"; }
rustup() { flock "$INSTALL_LOCK" rustup "$@"; }
export -f apt-get rustup

step() {
  local start=$SECONDS
  echo "== $*"
  "$@"
  echo "== $((SECONDS - start)) s for $*"
}

# Link-time optimisation and emulators use one core each, so two lanes run side by side. The workspaces of one lane
# share a build folder, and so build their macros once.
side_by_side() { # FUNCTION FUNCTION
  local first second status=0
  CARGO_BUILD_BUILD_DIR=$PWD/target "$1" &
  first=$!
  CARGO_BUILD_BUILD_DIR=$PWD/target/second-lane "$2" &>target/second-lane.log &
  second=$!
  wait $first || status=1
  wait $second || status=1
  cat target/second-lane.log
  return $status
}

trap 'echo "== $SECONDS s in all, with status $?"' EXIT
