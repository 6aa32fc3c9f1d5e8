# shellcheck shell=bash
# For the scripts that test a port against the native command.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
[[ -n ${LOCKBALL-} ]] || cargo build --locked --manifest-path "$root/Cargo.toml" --bin lockball
export LOCKBALL=${LOCKBALL:-$root/target/debug/lockball}
lockball() { "$LOCKBALL" "$@"; }

# Runs a rollback example, both of whose peers must end on the hash of the command's match.
expect_hash() { # COMMAND...
  local printed match=(--mode rollback --team-size 1 --seed 7 --seconds 60 --latency 100 --jitter 10 --loss 5)
  hash=${hash:-$(lockball match --json "${match[@]}" | grep -oP '"hash": ?"\K[0-9a-f]{16}' | sed -n 1p)}
  printed=$("$@")
  echo "$printed"
  [[ $(grep -c "hash $hash" <<<"$printed") == 2 ]] || { echo "$* should have ended on $hash" >&2; exit 1; }
}

# Runs a twin of the example game of one's own. Both peers must end on the hash that every machine has given, and the
# planted desync must be named.
expect_own_game() { # COMMAND...
  local printed sound=873341b155a15922
  printed=$("$@")
  echo "$printed"
  [[ ${printed,,} == *$sound*$sound*'desync in units[3].hp'* ]] ||
    { echo "$* should have ended on $sound, and then found units[3].hp" >&2; exit 1; }
}

# The same, and the command must name that field from the two replays.
expect_own_replays() { # FOLDER COMMAND...
  local replays=("$1"/{sound,faulty}.lockball)
  rm -f "${replays[@]}"
  expect_own_game "${@:2}" "${replays[@]}"
  grep -i 'units\[3\]\.hp' <(lockball replay diff "${replays[@]}")
}
