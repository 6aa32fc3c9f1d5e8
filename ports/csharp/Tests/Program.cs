// Usage: Tests RULES ARENA, with what `lockball rules --binary --rule ball-radius=120` and `lockball arena bake` wrote.
// It needs no package, so that it runs offline.

using System.Numerics;
using Lockball;
using static Checks;

Seat[] seats = [new(Team.Blue), new(Team.Orange, 1)];
CarInput[] jumping = [new() { Throttle = CarInput.Axis(1), Buttons = Buttons.Jump }];

EventsAndBodiesHaveTheirLayout();
CopiesAndSnapshotsHaveTheSameFuture();
AGameOwnsItsArenaAndOutlivesItsDisposal();
APuckKeepsItsOrientation();
AChargedBallDamagesTiles();
ErrorsGiveTheirCause();
AServedMatchAgreesAndAllocatesNothing();
AxesKeepTurnsAndFaceForward();
OwnGameTests.Run();
DrawingTests.Run();
SocketTests.Run();
Lockball.Tests.MathTests.Run();
Lockball.Tests.RigidTests.Run(File.ReadAllBytes(args[1]));
Console.WriteLine("All passed.");

void EventsAndBodiesHaveTheirLayout()
{
    using var game = new Game();
    using var world = game.FreePlay(seats);
    world.SetBall(new() { Position = new(0, 5200, 300), Velocity = new(0, 3000, 0) });
    Span<Ball> path = new Ball[1];
    world.PredictBall(path);
    var events = world.Step(jumping);
    Check(events is [{ Kind: EventKind.Jump, Car: 0, Tick: 1 }, { Kind: EventKind.Goal, Team: Team.Blue }]);
    Check(world.Info is { Phase: Phase.FreePlay, CarCount: 2, BlueScore: 1, OrangeScore: 0 });
    Check(world.Ball.Position == path[0].Position);

    world.SetCar(1, new() { Position = new(1, 2, 300), Orientation = new(0, 0, 1, 0), Boost = 50 });
    Check(world.GetCar(1) is { State: { Position.Z: 300, Orientation.Z: 1, Boost: 50 }, Seat.Preset: 1, IsGrounded: false, HasSecondJump: true });
    Check(game.GetPad(0).Position.Z > 0 && game.GetShape(0).Wheels3.Radius == 15);
}

void CopiesAndSnapshotsHaveTheSameFuture()
{
    using var game = new Game(("countdown-seconds", "0"));
    using World world = game.Kickoff(1, seats), copy = game.FreePlay(), restored = game.FreePlay();
    world.Step(jumping);
    copy.CopyFrom(world);
    restored.Restore(world.Snapshot(stackalloc byte[Native.MaxSnapshotBytes]));
    ulong before = world.Hash;
    foreach (var each in new[] { world, copy, restored })
    {
        each.Step(jumping);
    }
    Check(world.Hash != before && copy.Hash == world.Hash && restored.Hash == world.Hash);
}

void AGameOwnsItsArenaAndOutlivesItsDisposal()
{
    byte[] arena = File.ReadAllBytes(args[1]);
    var game = new Game(File.ReadAllBytes(args[0]), arena, ("boost-use", "33.3"), ("mode", "heatseeker"));
    Check(game.Info.BallRadius == 120);
    var world = game.FreePlay(seats);
    Array.Clear(arena);
    game.Dispose();
    world.SetBall(new() { Position = new(2000, 4900, 1000), Velocity = new(0, 3000, 0) });
    for (int tick = 0; tick < 20; tick++)
    {
        world.Step([new() { Buttons = Buttons.Boost }]);
    }
    Check(world.Ball.Velocity.Y < 0 && world.GetCar(0).State.Boost < 100);
    Throws<ObjectDisposedException>(() => game.FreePlay(), "Game");
    world.Dispose();
    world.Dispose();
    Throws<ObjectDisposedException>(() => world.Step([]), "World");
}

void APuckKeepsItsOrientation()
{
    using var game = new Game(("mode", "snowday"));
    using var world = game.FreePlay();
    world.SetPuck(new() { Ball = new() { Position = new(1, 2, 300) }, Orientation = new(0, 2, 0, 0) });
    Check(game.Info.Mode == Choice.ModeSnowday && world.GetPuck() is { Ball.Position.Z: 300, Orientation.Y: 1 });
    Throws<LockballException>(() => world.GetTile(Team.Blue, 0), "not allowed");
}

unsafe void AChargedBallDamagesTiles()
{
    using var game = new Game(("mode", "dropshot"));
    using var world = game.FreePlay();
    world.SetBall(new() { Position = world.GetTile(Team.Blue, 18).Centre with { Z = 104 }, Velocity = new(0, 0, -1000) });
    Check(world.Charge.Team == Team.None);
    FullBall ball;
    Native.lockball_world_full_ball(world.Handle, &ball).Check();
    (ball.ChargeTeam, ball.Charge) = (Team.Orange, 3000);
    Native.lockball_world_set_full_ball(world.Handle, world.GameHandle, &ball, null).Check();
    Check(world.Charge is { Team: Team.Orange, Amount: 3000, Level: 1 });

    Check(world.Step([]).ToArray().Any(happened => happened is { Kind: EventKind.Damage, Team: Team.Blue, Tile: 18 }));
    Check(world.GetTile(Team.Blue, 19) is { State: TileState.Cracked, Centre.Y: < 0, Radius: 442.5f });
    Match match;
    Native.lockball_world_match(world.Handle, &match).Check();
    Check(match.Tiles[19] == (byte)TileState.Cracked && match.Tiles[Native.TilesPerTeam + 19] == (byte)TileState.Whole);
}

void ErrorsGiveTheirCause()
{
    using Game game = new(), other = new(("gravity", "0"));
    using World world = game.FreePlay(seats), foreign = other.FreePlay();
    Throws<LockballException>(() => new Game(("gravity", "99999")).Dispose(), "gravity must be");
    Throws<LockballException>(() => new Game(("gravity", "100\nmode=hoops")).Dispose(), "gravity must be");
    Throws<LockballException>(() => world.SetBall(new() { Position = new(0, 0, 5000) }), "outside the arena");
    Throws<LockballException>(() => world.GetCar(-1), "index");
    Throws<LockballException>(() => world.Restore([1, 2, 3]), "snapshot");
    Throws<LockballException>(() => Session.Peer(world, new() { Players = 2, InputDelay = 999 }), "delay");
    Throws<ArgumentException>(() => Session.Server(world, [1]), "key");
    Throws<ArgumentException>(() => world.CopyFrom(foreign), "another game");
}

void AServedMatchAgreesAndAllocatesNothing()
{
    byte[] key = [.. "sixteen byte key"u8], buffer = new byte[Native.MaxMessage];
    using var game = new Game(("match-seconds", "10"), ("overtime-seconds", "0"));
    using World start = game.Kickoff(1, seats), saved = game.FreePlay();
    using Session server = Session.Server(start, key, new() { WaitFor = 1 }), client = Session.Client(game, key, "a private ticket"u8, "Zoë");
    using var network = new SimulatedNetwork(new() { Machines = 2, LatencyMs = 80, LossPermille = 20 });
    using var bot = new Bot(0, 1);
    long warm = 0;
    for (int frame = 0; frame < 1500; frame++)
    {
        // The runtime allocates as it first binds each call.
        warm = frame == 300 ? GC.GetAllocatedBytesForCurrentThread() : warm;
        var (machine, nowUs) = network.NextFrame();
        var session = machine == 0 ? server : client;
        while (network.TryReceive(buffer, out var envelope))
        {
            session.HandleMessage(nowUs, envelope.Address, buffer.AsSpan(0, (int)envelope.Length));
        }
        while (session.TryPoll(nowUs, out var notice))
        {
            if (notice.Kind == NoticeKind.NeedInput)
            {
                session.SetInput(bot.Play(session.Predicted));
            }
        }
        while (session.TryTransmit(nowUs, buffer, out var envelope))
        {
            network.Send(buffer, envelope);
        }
        saved.CopyFrom(server.Confirmed);
        saved.Step(jumping);
        saved.Restore(server.Confirmed.Snapshot(buffer));
        Check(saved.Hash == server.Confirmed.Hash && saved.GetCar(0).Seat.Team == Team.Blue);
    }
    Check(GC.GetAllocatedBytesForCurrentThread() == warm);
    Check(client is { Slot: 0, Ending: null, Stats: { Desyncs: 0, AgreedTick: > 1000 } } && server.Slot == null);
    Check(server.GetName(0) == "Zoë");
}

void AxesKeepTurnsAndFaceForward()
{
    var (turn, point) = (Quaternion.Normalize(new(1, 2, 3, 4)), new Vector3(500, -600, 700));
    var turned = Vector3.Transform(point, turn);
    Check(Vector3.Distance(turned.ToUnity(), Vector3.Transform(point.ToUnity(), turn.ToUnity())) < 1e-4);
    Check(Vector3.Distance(turned.ToGodot(), Vector3.Transform(point.ToGodot(), turn.ToGodot())) < 1e-4);
    Check(new Vector3(100, 0, 0).ToUnity() == Vector3.UnitZ && new Vector3(100, 0, 0).ToGodot() == -Vector3.UnitZ);
}
