// Reading and changing a world. package.test.ts runs this against the installed package.

import assert from "node:assert/strict";
import { Bot, type Cast, Game, Session, Statistics, View, type World } from "lockball";

const game = new Game();

function moved(from: World): World {
  const world = game.freePlay(2);
  for (let slot = 0; slot < from.carCount; slot++) game.setFullCar(world, slot, from.fullCar(slot));
  for (const [pad, ticks] of from.padCooldowns().entries()) game.setPadCooldown(world, pad, ticks);
  game.setFullBall(world, JSON.parse(JSON.stringify(from.fullBall())));
  game.setMatch(world, from.matchState());
  return world;
}

function shot(): World {
  const world = game.freePlay(0);
  game.setBall(world, { position: [0, 3500, 93.15] });
  game.addCar(world, "blue", "octane", { position: [0, 3200, 17], orientation: [0, 0, 1, 1], velocity: [0, 1400, 0] });
  return world;
}

{
  // A match moves into a fresh world on any tick.
  const world = game.kickoff(2, 5);
  const bots = [0, 1, 2, 3].map((slot) => new Bot(slot, 5));
  while (world.tick < 3000) {
    const inputs = bots.map((bot) => bot.play(game, world));
    game.step(world, inputs);
    if (world.tick % 7 === 0) assert.deepEqual(world.diff(moved(world)), []);
  }
}

{
  // A refused value is named, and changes nothing.
  const world = shot();
  const before = world.hash();
  const refusals: [() => unknown, RegExp][] = [
    [() => game.setFullCar(world, 0, { dodgeTicks: 80 }), /dodgeTicks 80 is outside the range 0 to 79/],
    [() => game.setFullCar(world, 0, { boost: 5, respawnTicks: 1.5 }), /respawnTicks/],
    [() => game.setFullCar(world, 0, { velocity: [0, Number.NaN, 0] }), /velocity/],
    [() => game.setFullCar(world, 0, JSON.parse('{"spin": [0, 0, 0, 0]}')), /spin must be an array of 3/],
    [() => game.setFullCar(world, 0, JSON.parse('{"flipUsed": true}')), /flipUsed/],
    [() => game.setFullCar(world, 1, {}), /slot 1/],
    [() => game.setFullBall(world, { lastTouches: [undefined, 0] }), /lastTouches/],
    [() => game.setMatch(world, { random: "seven" }), /random/],
    [() => game.setCar(world, 0, JSON.parse("{}")), /position/],
    [() => game.setSeat(world, 0, "orange", "bus"), /bus/],
    [() => game.applyCarImpulse(world, 0, [1, 0, 0], [0, 0, 0]), /point/],
    [() => game.setPadCooldown(world, 34, 0), /pad 34/],
    [() => game.cast(world, { origin: [0, 0, 9], direction: [0, 0, 0], length: 1 }), /direction/],
  ];
  for (const [call, message] of refusals) assert.throws(call, message);
  assert.equal(world.hash(), before);
}

{
  // Cars come, change and go.
  const world = shot();
  assert.equal(game.addCar(world, "blue", "plank", { position: [0, 0, 900], boost: 10 }), 1);
  game.removeCar(world, 0);
  game.setDodge(world, 0, 9, 1, 0);
  game.setSeat(world, 0, "orange", "merc");
  game.giveBoost(world, 0, 12);
  game.applyCarImpulse(world, 0, [0, 100, 0]);
  const { team, preset, dodgeTicks, boost, velocity } = world.fullCar(0);
  assert.deepEqual([team, game.presets()[preset], dodgeTicks, boost, velocity], ["orange", "merc", 9, 22, [0, 100, 0]]);
  game.demolish(world, 0);
  assert.equal(world.fullCar(0).respawnTicks, 360);
}

{
  // Casts and wheels find what is there.
  const world = shot();
  const along: Cast = { origin: [0, 3000, 40], direction: [0, 1, 0], length: 9000, radius: 10 };
  const met = (changes: Partial<Cast>) => game.cast(world, { ...along, ...changes })?.collider;
  assert.deepEqual(
    [met({}), met({ ignoredCars: [0] }), met({ ignoredCars: [0], ignoresBall: true }), met({ length: 9 })],
    [{ kind: "car", slot: 0 }, { kind: "ball" }, { kind: "arena" }, undefined],
  );
  assert.equal(game.clearance([0, 0, -7]), -7);
  const [front] = game.wheels(world, 0);
  assert.deepEqual([front.contact?.normal, front.steeringAngle, front.slip], [[0, 0, 1], 0, 0]);
}

{
  // A shot is counted.
  const [world, statistics] = [shot(), new Statistics()];
  while (world.tick < 300) {
    game.step(world, []);
    statistics.record(game, world);
  }
  assert.deepEqual(statistics.cars(), [{ goals: 1, shots: 1, saves: 0, assists: 0, ownGoals: 0 }]);
}

{
  // A hit has the same impact in a step and in a session, which also counts the shot.
  const world = shot();
  const session = Session.peer(game, world, 0, 1);
  const stepped = Array.from({ length: 300 }, () => game.stepWithImpacts(world, [])).flat();
  const hit = stepped.find(({ event }) => event.kind === "ball-hit")?.impact;
  assert.ok(hit && hit.strength > 1100 && hit.normal[1] > 0.89 && hit.normal[2] > 0.43);
  assert.equal(stepped.find(({ event }) => event.kind === "goal")?.impact, undefined);

  const notices = Array.from({ length: 150 }, (_, frame) => session.update(16 * frame)).flat();
  const cued = notices.flatMap((notice) =>
    "event" in notice && notice.event.kind === "ball-hit" ? [notice.impact] : [],
  );
  assert.deepEqual(cued, [hit, hit]);
  assert.equal(session.statistics()[0].goals, 1);
}

{
  // A mode brings its defaults, whatever the order of the rules.
  const hoops = new Game({ rules: { gravity: 325, mode: "hoops" } });
  assert.equal(hoops.freePlay(1).padCooldowns().length, 20);
  const heatseeker = new Game({ rules: { "boost-start": 33.33333, mode: "heatseeker" } });
  const world = heatseeker.freePlay(1);
  assert.ok(world.fullCar(0).boost < 34);

  heatseeker.setFullBall(world, { seeking: "orange", targetSpeed: 3070 });
  for (let tick = 0; tick < 60; tick++) heatseeker.step(world, []);
  assert.equal(world.fullBall().seeking, "orange");
  assert.ok(world.fullBall().velocity[1] > 2000);
  heatseeker.setFullBall(world, { seeking: null });
  assert.equal(world.fullBall().seeking, null);
  assert.throws(() => game.setFullBall(game.freePlay(1), { seeking: "blue" }), /heatseeker/);
}

{
  const snowday = new Game({ rules: { "ball-radius": 233.82, mode: "snowday" } });
  const { puck, floor } = snowday.modeLayout();
  assert.deepEqual([puck?.radius.toFixed(2), puck?.thickness.toFixed(2), floor], ["233.82", "125.00", undefined]);
  assert.deepEqual(game.modeLayout(), {});

  const world = snowday.freePlay(1);
  snowday.setPuck(world, { position: [0, 0, 900] }, [3, 0, 0, 4]);
  for (const orientation of [world.fullBall().orientation, new View(world).frame(1).ball.orientation]) {
    assert.equal(orientation.map((part) => part.toFixed(3)).join(), "0.600,0.000,0.000,0.800");
  }
  assert.ok(!("tiles" in new View(world).frame(1)));
  assert.throws(() => snowday.setPuck(world, { position: [0, 0, 900] }, [0, 0, 0, 0]), /no length/);
  assert.throws(() => game.setPuck(game.freePlay(1), { position: [0, 0, 900] }, [0, 0, 0, 1]), /snowday/);
}

{
  const dropshot = new Game({ rules: { mode: "dropshot" } });
  const [world, whole] = [dropshot.freePlay(1), "0".repeat(70)];
  const [x, y] = dropshot.modeLayout().floor?.centres[1][18] ?? [0, 0];
  dropshot.setBall(world, { position: [x, y, 1500], velocity: [0, 0, -1] });
  dropshot.setFullBall(world, { chargeTeam: "blue", charge: 2500 });
  const view = new View(world);
  assert.deepEqual(
    [view.frame(1).charge, view.frame(1).tiles],
    [
      { team: "blue", level: 1 },
      { blue: whole, orange: whole },
    ],
  );

  // The first landing cracks seven tiles, the second opens one, and the third goes through it.
  const events = Array.from({ length: 1200 }, () => dropshot.step(world, [])).flat();
  const told = events.flatMap((event) =>
    event.kind === "damage" ? `${event.team} ${event.tile}` : event.kind === "goal" ? event.team : [],
  );
  assert.deepEqual(told, ["orange 18", "orange 18", "blue"]);
  view.correct(world);
  assert.deepEqual(view.frame(1).tiles, world.matchState().tiles);
  assert.equal(world.matchState().tiles?.orange.replaceAll("0", ""), "1112111");

  dropshot.setMatch(world, { tiles: { blue: "2".repeat(70), orange: whole } });
  assert.equal(world.matchState().tiles?.blue[69], "2");
  assert.throws(() => dropshot.setMatch(world, { tiles: { blue: "2", orange: whole } }), /70 digits/);
  assert.throws(() => game.setFullBall(game.freePlay(1), { chargeTeam: "blue" }), /dropshot/);
  assert.equal(game.freePlay(1).matchState().tiles, null);
}
