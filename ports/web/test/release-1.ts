// Uses all that release 1 of the package exported. package.test.ts type-checks and runs it. Never edit it to pass.

import type * as Now from "lockball";
import init, { axis, Bot, Game, initSync, Session, View, World } from "lockball";
import type * as Then from "./release-1-types.js";

/** Compiles only if a `Narrow` can stand for a `Wide`. */
type Fits<Narrow extends Wide, Wide> = [Narrow, Wide];
// What a program passes in is still taken, and what it gets back still has its members. Unions may gain kinds.
export type Checks = [
  Fits<Then.Input, Now.Input>,
  Fits<Then.GameOptions, Now.GameOptions>,
  Fits<keyof Then.GameOptions, keyof Now.GameOptions>,
  Fits<Then.Team | Then.Phase, Now.Team | Now.Phase>,
  Fits<Then.GameEvent["kind"] | Then.Notice["kind"], Now.GameEvent["kind"] | Now.Notice["kind"]>,
  Fits<Now.GameEvent & { kind: Then.GameEvent["kind"] }, Then.GameEvent>,
  Fits<Now.Notice & { kind: Then.Notice["kind"]; event: Then.GameEvent }, Then.Notice>,
  Fits<[Now.Triple, Now.Quadruple, Now.Pose, Now.CarFrame], [Then.Triple, Then.Quadruple, Then.Pose, Then.CarFrame]>,
  Fits<[Now.WheelShape, Now.CarShape, Now.PadShape], [Then.WheelShape, Then.CarShape, Then.PadShape]>,
  Fits<Omit<Now.Frame, "phase">, Omit<Then.Frame, "phase">>,
  Fits<[Now.Input, Now.Layout, Now.Transmit, Now.Stats], [Then.Input, Then.Layout, Then.Transmit, Then.Stats]>,
  Fits<[Now.InitInput, Now.SyncInitInput, Now.InitOutput], unknown[]>,
];

/** The declarations are written by hand, so the values are checked too. */
function has(value: unknown, members: string): void {
  const missing = members.split(" ").filter((member) => !(member in (value as object)));
  if (missing.length > 0) throw new Error(`${missing} is gone from ${JSON.stringify(value)}`);
}

await init();
has(initSync, "call");
const game = new Game({ rules: { "countdown-seconds": "0" } });
const world: World = new Game().restore(game.kickoff(1, 7).snapshot());
const [before, bot, view] = [world.clone(), new Bot(0, 7), new View(world)];
const input: Then.Input = { ...bot.play(game, world), steer: axis(0.5) };
has(input, "throttle steer pitch yaw roll jump boost handbrake");
const events: Now.GameEvent[] = game.step(world, [input]);
has(events[0], "kind tick");
const facts: [number, boolean, string, string[]] = [world.tick, world.ended, world.hash(), world.diff(before)];
view.step(world);
view.correct(world);

const peers: Session[] = [0, 1].map((index) => Session.peer(game, before, index, 2));
const notices: Now.Notice[] = [];
for (let now = 0; now < 500; now += 16) {
  for (const [index, peer] of peers.entries()) {
    peer.setInput(input);
    notices.push(...peer.update(now));
    for (let sent = peer.pollTransmit(now); sent; sent = peer.pollTransmit(now)) {
      has(sent, "to reliable bytes");
      peers[sent.to].handleMessage(now, index, sent.bytes);
    }
  }
}
has(
  notices.find((notice) => notice.kind === "confirmed"),
  "id event",
);
const [peer] = peers;
const slot: number | undefined = peer.slot;
has(peer.stats(), "roundTripMs lossPercent starvedInputs rollbacks corrections largestCorrection");
has(peer.stats(), "agreedTick agreedTicks desyncs");
for (const frame of [view.frame(0.5), peer.frame()]) {
  has(frame, "tick phase pauseTicks overtime clock score ball cars padsReady");
  has(frame.ball, "position orientation");
  has(frame.cars[0], "pose forwardSpeed lean steer boost boosting supersonic demolished");
}
for (const layout of [game.layout(world), peer.layout()]) {
  has(layout, "ballRadius pads cars");
  has(layout.pads[0], "position big");
  has(layout.cars[0], "team hitboxSize hitboxCentre wheels");
  has(layout.cars[0].wheels[0], "mount restLength radius");
}
console.log(facts[0], slot, peer.confirmed() instanceof World);
peer.leave();

const secret = new Uint8Array(16).fill(1);
const clients = [Session.client(game, secret), Session.client(game, secret, secret)];
for (const object of [...clients, peer, view, bot, world, game]) object.free();
