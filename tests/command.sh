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
