namespace Lockball.Tests;

using static MathTests;

/// <summary>The hashes and the long numbers are what the same scenes give in Rust.</summary>
internal static class RigidTests
{
    private const ulong FallenStack = 0xae10b9aabeddb0d1;

    private struct State
    {
        public byte Before;
        public Scene16 Scene;
        public BodyId Ball;
    }

    internal static void Run(byte[] bakedArena)
    {
        TheStackFallsAsInRustAndAllocatesNothing();
        CopiesAndSnapshotsGoOnAlike();
        EveryCallActsAsInRust();
        QueriesFindBodiesAndArenas(bakedArena);
        RefusalsGiveTheirCause();
    }

    /// <summary>That of docs/rigid-bodies.md.</summary>
    private static BodyId MakeStack<T>(ref T scene) where T : unmanaged, IScene
    {
        scene.Init(SceneSettings.Default);
        for (int storey = 0; storey < 5; storey++)
        {
            scene.Add(new(BodyKind.Dynamic, FixedVector.FromInts(0, 0, 50 + 100 * storey)), ShapeDef.Box(new(50, 50, 50)));
        }
        return scene.Add(new(BodyKind.Dynamic, new(-900, 10, 300)) { Density = 8, Velocity = new(1500, 0, 100) }, ShapeDef.Sphere(40));
    }

    private static void Run<T>(ref T scene, Level level, int ticks) where T : unmanaged, IScene
    {
        for (int tick = 0; tick < ticks; tick++)
        {
            scene.Step(level);
        }
    }

    private static FixedVector BallOf(in State state) => state.Scene.GetBody(state.Ball).Position;

    private static void TheStackFallsAsInRustAndAllocatesNothing()
    {
        using var level = new Level(new TerrainDef(TerrainKind.Floor));
        var state = new State { Before = 1 };
        state.Ball = MakeStack(ref state.Scene);
        Span<SceneEvent> room = stackalloc SceneEvent[Native.Scene16Events];
        var (warm, events, ballTouches) = (0L, 0, 0);
        for (int tick = 0; tick < 300; tick++)
        {
            // The runtime allocates as it first binds each call.
            warm = tick == 1 ? GC.GetAllocatedBytesForCurrentThread() : warm;
            foreach (var happened in state.Scene.Step(level, room))
            {
                events++;
                ballTouches += happened is { Kind: SceneEventKind.Touched, Touch.Impulse.Bits: > 0 } && happened.Touch.Shape.Body == state.Ball ? 1 : 0;
            }
            Check(BallOf(state).Z > 0);
        }
        Check(GC.GetAllocatedBytesForCurrentThread() == warm && events == 42 && ballTouches > 0);
        Check(BallOf(state) == Bits(78301875, -15761066, 2619743) && state.Scene.GetHash() == FallenStack);
        Check(state.Scene.GetBodies(new Body[16]) is [{ IsAsleep: true, ShapeCount: 1, Position.X.Bits: 2244900 }, _, _, _, _, _]);
        Check(state.Scene.GetTouching(new Touching[Native.Scene16Events]).Length == 6);
    }

    private static void CopiesAndSnapshotsGoOnAlike()
    {
        using var level = new Level(new TerrainDef(TerrainKind.Floor));
        Scene16 scene = default;
        Scene128 large = default;
        MakeStack(ref scene);
        Run(ref scene, level, 50);
        Scene16 copy = scene;
        large.Restore(scene.Snapshot(new byte[8192]));
        Run(ref copy, level, 250);
        Run(ref large, level, 250);
        Check(copy.GetHash() == FallenStack && large.GetHash() == FallenStack && scene.GetHash() != FallenStack);
    }

    private static void EveryCallActsAsInRust()
    {
        var (one, two, half) = (Gain.One, Gain.FromInt(2), Gain.Ratio(1, 2));
        var (turn, slab) = (FixedQuaternion.FromYaw(half), ShapeDef.Box(new(50, 10, 30)));
        using var level = new Level(new TerrainDef(TerrainKind.Plane, new(0, 0, -10)) { Normal = new(1, 0, 20), Friction = one, Restitution = FixedUnit.Ratio(1, 4), Layers = 3 });
        Scene16 scene = default;
        scene.Init(new() { TickRate = 120, SubstepRate = 480, Gravity = new(0, 10, -900), BounceSpeed = 50 });
        Hull[] hulls = [Hull.Cylinder(30, 20, 6), Hull.Of([new(0, 0, 0), new(60, 0, 0), new(0, 60, 0), new(0, 0, 60)])];
        ShapeDef[] shapes =
        [
            ShapeDef.Capsule(20, 30) with { Position = new(0, 40, 0) },
            ShapeDef.OfHull(1) with { Orientation = turn },
            ShapeDef.OfHull(0) with { Position = new(0, -40, 0) },
            ShapeDef.Sphere(70) with { IsSensor = true },
        ];
        var definition = new BodyDef(BodyKind.Dynamic, new(0, 0, 100)) { Orientation = turn, Velocity = new(10, 20, 30), Spin = new(one, two, one + two) };
        definition = definition with { Friction = two, Restitution = FixedUnit.Ratio(1, 2), Layers = 2, Meets = 6, Mass = 3, CanSleep = false };
        definition = definition with { HasCentreOfMass = true, CentreOfMass = new(1, 2, 3), RadiiOfGyration = new(30, 31, 32) };
        BodyId tool = scene.Add(definition with { Damping = half, SpinDamping = one, GravityScale = two }, shapes, hulls);
        BodyId door = scene.Add(new(BodyKind.Dynamic, new(500, 0, 300)), slab), bell = scene.Add(new(BodyKind.Dynamic, new(500, 0, 200)), slab);
        BodyId lift = scene.Add(new(BodyKind.Kinematic, new(-500, 0, 0)), slab), post = scene.Add(new(BodyKind.Fixed, new(0, 500, 0)), slab);
        var pivot = new JointDef { Kind = JointKind.Hinge, Body = door, Point = new(450, 0, 300), Axis = new(0, 0, 1) };
        var rope = new JointDef { Kind = JointKind.Distance, Body = bell, Other = door, Point = new(500, 0, 230), OtherPoint = new(500, 0, 270) };
        JointId hinge = scene.Add(pivot with { HasAngles = true, LeastAngle = -half, GreatestAngle = one, MotorSpeed = one, MotorTorque = WideScalar.FromInt(5000) });
        scene.Add(rope with { HasLengths = true, LeastLength = 10, GreatestLength = 50, BodiesTouch = true });
        JointId ball = scene.Add(new JointDef { Kind = JointKind.Ball, Body = tool, Point = new(0, 0, 150) });
        Run(ref scene, level, 30);

        scene.Remove(ball);
        scene.Remove(post);
        scene.SetMotor(hinge, half, WideScalar.FromInt(40000));
        scene.SetGravity(new(0, 0, -800));
        scene.SetPose(lift, new(-400, 0, 0), turn);
        scene.SetVelocity(lift, new(0, 0, 25));
        scene.SetSpin(lift, new(Gain.Zero, Gain.Zero, one));
        scene.SetLayers(lift, 4);
        scene.Wake(door);
        FixedVector push = new(200, 400, 600);
        scene.ApplyImpulse(tool, push, new(5, 0, 100));
        scene.ApplyForce(bell, push);
        scene.ApplyForceAt(tool, push, new(0, 9, 100));
        scene.ApplyTorque(door, push);
        Run(ref scene, level, 240);
        Check(scene.GetHash() == 0x27c71d656cf453c9 && scene.GetAngle(hinge).Bits == 4204303);
        Check(scene.GetShape(new() { Body = tool, Index = 3 }) is { Kind: ShapeKind.Sphere, IsSensor: true });
        Check(scene.GetHullCorners(new() { Body = tool, Index = 1 }, new FixedVector[Native.MaxHullCorners]).Length == 12);
    }

    private static void QueriesFindBodiesAndArenas(byte[] bakedArena)
    {
        using var level = new Level(bakedArena, new TerrainDef(TerrainKind.BakedArena) { ArenaLength = (uint)bakedArena.Length });
        Array.Clear(bakedArena);
        Scene16 scene = default;
        BodyId ball = MakeStack(ref scene);
        var probe = new Probe { Position = new(-900, 10, 300), Shape = ShapeDef.Sphere(10) };
        Check(scene.GetOverlaps(level, probe, new ShapeId[2]) is [var only] && only.Body == ball);
        probe.IgnoredBody = ball;
        Check(scene.TryCast(level, probe, new(-9000, 0, 0), out var hit) && hit.Shape.Body == default && hit.Position.X.Round() == -4086);
        Check(!scene.TryCast(null, probe, new(-9000, 0, 0), out _));
    }

    private static void RefusalsGiveTheirCause()
    {
        Scene16 scene = default;
        Refuses(() => scene.Step(null), "must be made");
        BodyId ball = MakeStack(ref scene);
        Refuses(() => scene.Add(new(BodyKind.Dynamic, default), ShapeDef.Sphere(1)), "`radius`");
        Refuses(() => scene.Add(new(BodyKind.Dynamic, default), ShapeDef.OfHull(-1)), "`shape.hull`");
        Refuses(() => scene.Step(null, new SceneEvent[1]), "too short");
        Refuses(() => new Level(new TerrainDef(TerrainKind.Plane) { Normal = default }).Dispose(), "`normal`");
        scene.Remove(ball);
        Refuses(() => scene.GetBody(ball), "no such body");
    }

    private static void Refuses(Action call, string words)
    {
        try
        {
            call();
        }
        catch (LockballException error) when (error.Message.Contains(words))
        {
            return;
        }
        Check(false, $"it throws \"{words}\"");
    }
}
