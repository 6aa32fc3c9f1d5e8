// Run by package.test.ts in an empty folder where the package has been installed. It prints what it finds as JSON.

import { readFileSync } from "node:fs";
import init, { Bot, Game, Session } from "lockball";

await init();
const game = new Game({ rules: { "match-seconds": 20, stability: true, demolitions: "on" } });

function replayNative() {
  const world = game.kickoff(2, 5);
  const rows = readFileSync(0, "utf8").trim().split("\n").map(JSON.parse);
  const events = [];
  for (let first = 0; first < rows.length; first += 4) events.push(...game.step(world, rows.slice(first, first + 4)));
  return { hash: game.restore(world.snapshot()).hash(), ended: world.ended, lastEvent: events.at(-1) };
}

function playPeers() {
  const peers = [0, 1].map((index) => Session.peer(game, game.kickoff(1, 5), index, 2));
  const bots = [new Bot(0, 5), new Bot(1, 5)];
  const inFlight = [];
  for (let now = 0; now < 10_000; now += 16) {
    while (inFlight[0]?.arrival <= now) {
      const { to, from, bytes } = inFlight.shift();
      peers[to].handleMessage(now, from, bytes);
    }
    for (const [index, peer] of peers.entries()) {
      peer.setInput(bots[index].play(game, peer.confirmed()));
      peer.update(now);
      for (let sent = peer.pollTransmit(now); sent; sent = peer.pollTransmit(now)) {
        inFlight.push({ ...sent, from: index, arrival: now + 60 });
      }
    }
  }
  return peers[0].stats();
}

const mixed = game.layout(game.kickoff(2, 0, ["merc", "plank"]));
const heights = mixed.cars.map((car) => Math.round(car.hitboxSize[2]));

const refusals = [
  () => new Game({ rules: { gravity: "up" } }),
  () => game.kickoff(5, 0),
  () => game.restore(new Uint8Array(3)),
  () => game.step(game.kickoff(1, 0), [{ throttle: 0.5 }]),
  () => game.kickoff(1, 0, ["merc", "bus"]),
  () => new Game({ rules: { stability: 1 } }),
].map((attempt) => {
  try {
    attempt();
    return "accepted";
  } catch (error) {
    return error.message;
  }
});

console.log(JSON.stringify({ ...replayNative(), peers: playPeers(), refusals, heights }));
