using System.Numerics;
using Lockball;
using static Checks;

/// <summary>Frames between ticks, smoothing after a rollback, and the arena's triangles.</summary>
internal static class DrawingTests
{
    internal static void Run()
    {
        AFrameHasItsLayoutAndAllocatesNothing();
        OnePoseGlides();
        TrianglesAreThoseOfTheMode();
    }

    private static void AFrameHasItsLayoutAndAllocatesNothing()
    {
        using var game = new Game(("mode", "dropshot"));
        using var world = game.FreePlay(new Seat(Team.Blue), new Seat(Team.Orange));
        using var smoother = new Smoother(world);
        CarInput[] inputs = [default, new() { Throttle = 127, Steer = 127, Buttons = Buttons.Boost }];
        var (frame, wheel, warm) = (default(Frame), default(FloatPose), 0L);
        for (int tick = 0; tick < 60; tick++)
        {
            // The runtime allocates as it first binds each call.
            warm = tick == 2 ? GC.GetAllocatedBytesForCurrentThread() : warm;
            world.Step(inputs);
            smoother.Step(world);
            smoother.Correct(world);
            frame = smoother.GetFrame(1);
            wheel = frame.GetCar(1).GetWheel(1);
        }
        Check(GC.GetAllocatedBytesForCurrentThread() == warm);
        Check(Vector3.Distance(frame.GetCar(1).Pose.Position, world.GetCar(1).State.Position) < 0.01);
        Check(frame.GetCar(1) is { IsBoosting: true, IsDemolished: false, Steer: > 0.5f } && !frame.GetCar(0).IsBoosting);
        Check(wheel.Position is { X: > 0, Y: > 0 } && Vector3.Transform(Vector3.UnitY, wheel.Orientation).X < -0.2);
        Check(frame is { Info.Tick: 60, ChargeTeam: Team.None } && frame.GetTile(Team.Orange, 69) == TileState.Whole);
        Throws<ArgumentOutOfRangeException>(() => frame.GetCar(2), "slot");
        Throws<ArgumentOutOfRangeException>(() => frame.GetTile(Team.None, 0), "team");

        world.SetBall(new() { Position = frame.Ball.Position + new Vector3(200, 0, 100) });
        smoother.Correct(world);
        Check(Vector3.Distance(smoother.GetFrame(1).Ball.Position, frame.Ball.Position) < 0.01);
    }

    private static void OnePoseGlides()
    {
        static FloatPose At(float x) => new() { Position = new(x, 0, 0), Orientation = Quaternion.Identity };
        using var smoother = new PoseSmoother(At(0), tickRate: 60);
        smoother.Step(At(40));
        smoother.Correct(At(140));
        Check(smoother.GetPose(0.25f).Position.X == 10);
        smoother.Step(At(140));
        Check(smoother.GetPose(1).Position.X is > 58 and < 60);
        Throws<LockballException>(() => smoother.Step(At(float.NaN)), "out of range");
    }

    private static void TrianglesAreThoseOfTheMode()
    {
        using Game soccer = new(), hoops = new(("mode", "hoops"));
        using World field = soccer.FreePlay(), hall = hoops.FreePlay();
        var corners = field.GetTriangles(ArenaPart.Solid);
        Check(corners.Length % 3 == 0 && Math.Abs(corners.Max(corner => corner.X) - 4096) < 1);
        Check(field.GetTriangles(ArenaPart.Nets).Length == 0 && hall.GetTriangles(ArenaPart.Nets).Length > 0);
    }
}
