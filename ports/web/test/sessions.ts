// What surrounds a match between peers: names, split screens, commands, chat, a rematch and a kick.

import assert from "node:assert/strict";
import { Game, type Notice, Session } from "lockball";

const game = new Game({ rules: { "countdown-seconds": 0 } });
const start = game.kickoff(2, 1);
const shared = { owners: [0, 1, 1, null], rematches: true };
const peers = [["<b>Ada"], ["Grace", "Zoë"]].map((names, index) =>
  Session.peer(game, start, index, 2, { ...shared, names }),
);
assert.throws(() => Session.peer(game, start, 0, 2, { names: ["a\nb"] }), /names: .*control characters/);

let now = 0;
/** Runs half a second, and gives peer 0's notices. */
function run(): Notice[] {
  return Array.from({ length: 30 }, () => {
    now += 16;
    return peers.map((peer, index) => {
      const notices = peer.update(now);
      for (let next = peer.pollTransmit(now); next; next = peer.pollTransmit(now))
        peers[next.to].handleMessage(now, index, next.bytes);
      return notices;
    })[0];
  }).flat();
}
const only = (kind: Notice["kind"], notices: Notice[]) => notices.filter((notice) => notice.kind === kind);

peers[1].setInput(
  { throttle: 127, steer: 0, pitch: 0, yaw: 0, roll: 0, jump: false, boost: false, handbrake: false },
  1,
);
run();
assert.deepEqual(
  [peers[0].names(), peers[1].slots],
  [
    ["<b>Ada", "Grace", "Zoë", ""],
    [1, 2],
  ],
);
const [, parked, driven] = peers[0].frame().cars;
assert.ok(Math.abs(parked.forwardSpeed) < 1 && driven.forwardSpeed > 100);

peers[1].command({ kind: "pause" });
peers[1].chat(Uint8Array.of(1, 2));
assert.throws(() => peers[1].chat(new Uint8Array(257)), /at most 256 bytes/);
assert.throws(() => peers[1].command({ kind: "forfeit", slot: 0 }), /not allowed/);
assert.deepEqual(only("chat", run()), [{ kind: "chat", sender: 1, bytes: Uint8Array.of(1, 2) }]);
assert.ok(peers.every((peer) => peer.paused));

peers[1].command({ kind: "set-ball", ball: { position: [0, 0, 900] } });
peers[1].command({ kind: "custom", bytes: Uint8Array.of(7) });
peers[1].command({ kind: "forfeit", slot: 2 });
const last = run();
assert.deepEqual(last.flatMap((notice) => (notice.kind === "command" ? [notice.command] : [])).slice(1), [
  { kind: "custom", bytes: Uint8Array.of(7) },
  { kind: "forfeit", slot: 2 },
]);
assert.ok(last.some((notice) => notice.kind === "match-over" && notice.forfeit === 2));
assert.ok(peers[0].frame().ball.position[2] > 850);

for (const peer of peers) peer.rematch(start);
assert.equal(only("rematch", run()).length, 1);
assert.ok(peers[0].stats().agreedTick > 0 && !peers[0].paused);
peers[0].kick(1);
assert.equal(only("left", run()).length, 2);
peers[0].leaveNow();
assert.equal(only("ended", run()).length, 1);
