using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Lockball;
using static Checks;

/// <summary>Games of your own: finding their fields, their callbacks, and their replays.</summary>
internal static class OwnGameTests
{
    private const int Length = 600;
    private static readonly byte[] Buffer = new byte[Native.MaxMessage], Key = [.. Enumerable.Repeat<byte>(1, 16)];

    internal static void Run()
    {
        FieldsOfEveryKindAreFound();
        WrongFieldsAreRefusedByName();
        AServedMatchTakesCommandsAndOrdersAndAllocatesNothing();
        ADesyncIsNamedAndBothSidesRecordIt();
        AStateHoldsAScene();
        AnExceptionReachesTheCaller();
        CarSoccerIsRecordedAndSought();
    }

    private static unsafe void FieldsOfEveryKindAreFound()
    {
        using var game = new Simulation<Mixed, byte>(new Idle<Mixed, byte>());
        var state = new Mixed { Flag = true, Wide = -2, Keys = Keys.High, Letter = 'A', Length = Scalar.One, Packed = new() { Number = 300 } };
        (state.Bytes[2], state.Inline[1], state.Grid[1][0], state.Spread.Last) = (7, new(-1, true), 9, 5);
        byte[] expected = [1, 3, 0, 0, 7, 0x80, 2, 65, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 9, 0, 0, 0xac, 2, 0, 5];
        Check(game.Snapshot(state, Buffer).SequenceEqual(expected));
        game.Restore(expected, out var read);
        Check(read is { Flag: true, Wide: -2, Keys: Keys.High, Packed.Number: 300 } && read.Inline[1].Hp == -1 && game.Hash(read) == game.Hash(state));
        Throws<IndexOutOfRangeException>(() => _ = new Array2<int>()[2], "");
    }

    private static void WrongFieldsAreRefusedByName()
    {
        Refuses<Array2<Fast>>("state.Value.Speed is a float");
        Refuses<Linked>("state.Next is a pointer");
        Refuses<Union>("state.Half overlaps");
        Refuses<Roomy>("state ends with 12 bytes that no field describes");
        Refuses<Array2<(byte, long)>>("state is a ValueTuple");

        static void Refuses<T>(string cause) where T : unmanaged =>
            Throws<LockballException>(() => new Simulation<T, byte>(new Idle<T, byte>()).Dispose(), cause);
    }

    private static void AServedMatchTakesCommandsAndOrdersAndAllocatesNothing()
    {
        var game = new Simulation<State, Input>(new Tally());
        game.SyncTest(default, 1000);
        using var server = game.Server(default, Key, new() { WaitFor = 1 }, new() { PlayersMayCommand = true });
        using var client = game.Client(default, Key, Key, "Ada");
        game.Dispose();
        using var network = BadLink();
        long allocated = 0;
        int inputs = 0, events = 0;
        Action<Session<State, Input>, Notice> play = (session, notice) =>
        {
            events += notice is { Kind: NoticeKind.EventConfirmed, OwnEvent: { Kind: 1, Subject: -2, Amount: > 0 } } ? 1 : 0;
            if (notice.Kind == NoticeKind.NeedInput && ++inputs % 100 == 0 && inputs < 400)
            {
                session.SetInput(new(Keys.High, 0));
                session.SetInput(new(Keys.None, 0));
                session.SetInput(new(Keys.None, 1000));
                session.SendCommand(stackalloc byte[] { 5 });
            }
        };
        while (client.Confirmed.Tick < Length)
        {
            allocated = client.ConfirmedTick < 150 ? GC.GetAllocatedBytesForCurrentThread() : allocated;
            RunFrame(network, server, client, play);
        }
        Check(GC.GetAllocatedBytesForCurrentThread() == allocated);
        Check(client.Confirmed is { Presses: 3, Orders: 3000, Gifts: 15, BotTicks: Length } && client.ConfirmedHash == server.ConfirmedHash);
        Check(events == 12 && server.GetName(0) == "Ada");
    }

    private static void ADesyncIsNamedAndBothSidesRecordIt()
    {
        var folder = Directory.CreateTempSubdirectory();
        using var game = new Simulation<State, Input>(new Tally());
        using Session<State, Input> sound = Peer(game, 0), faulty = Peer(game, 1);
        using var network = BadLink();
        string[] paths = [Path.Join(folder.FullName, "söund.lockball"), Path.Join(folder.FullName, "faulty.lockball")];
        sound.Record(paths[0]);
        Throws<LockballException>(() => faulty.Record(paths[0]), "exists");
        faulty.Record(paths[1]);
        faulty.CorruptAt(100, "Units[3].Hp");
        while (sound.Ending == null || faulty.Ending == null)
        {
            RunFrame(network, sound, faulty, (_, _) => { });
        }
        Check(sound.GetDifferences() is [{ Name: "Units[3].Hp", Ours: "0", Theirs: "1" }]);

        using (Replay first = new(paths[0]), second = new(paths[1]))
        {
            first.Verify(game);
            first.Seek(game, 250, out var state);
            Check(state.Tick == 250 && first.Info is { IsCarSoccer: false, TickRate: 30, LastTick: Length });
            Throws<LockballException>(() => second.Verify(game), "Units[3].Hp: 0 != 1");
        }
        folder.Delete(recursive: true);
    }

    private static void AStateHoldsAScene()
    {
        using var level = new Level(new TerrainDef(TerrainKind.Floor));
        using var game = new Simulation<Yard, bool>(new Throwing(level));
        var start = new Yard();
        start.Scene.Init(SceneSettings.Default);
        start.Ball = start.Scene.Add(new BodyDef(BodyKind.Dynamic, new FixedVector(0, 0, 100)), ShapeDef.Sphere(40));
        game.SyncTest(start, 100);
        game.Restore(game.Snapshot(start, Buffer), out var read);
        Check(read.Scene.GetBody(read.Ball).Position == new FixedVector(0, 0, 100));
    }

    private static void AnExceptionReachesTheCaller()
    {
        using var game = new Simulation<State, Input>(new Tally { FailsAt = 20 });
        using Session<State, Input> first = Peer(game, 0), second = Peer(game, 1);
        using var network = BadLink();
        Throws<DivideByZeroException>(() => game.SyncTest(default, 100), "tick 20");
        try
        {
            while (first.ConfirmedTick < 100)
            {
                RunFrame(network, first, second, (_, _) => { });
            }
            Check(false);
        }
        catch (DivideByZeroException thrown)
        {
            Check(thrown.StackTrace!.Contains("Tally.Step") && thrown.StackTrace.Contains("TryPoll"));
        }
        // It is thrown once, and the game can be used again.
        game.SyncTest(default, 19);
    }

    private static void CarSoccerIsRecordedAndSought()
    {
        var folder = Directory.CreateTempSubdirectory();
        string path = Path.Join(folder.FullName, "match.lockball"), page = Path.Join(folder.FullName, "match.html");
        using var game = new Game(("gravity", "325"));
        using var start = game.Kickoff(1, new Seat(Team.Blue));
        ulong hash;
        using (var alone = Session.Peer(start, new() { Players = 1 }, "Ada"))
        {
            alone.Record(path);
            for (ulong nowUs = 0; alone.ConfirmedTick < 300; nowUs += 8000)
            {
                while (alone.TryPoll(nowUs, out _))
                {
                }
            }
            hash = alone.ConfirmedHash;
        }
        using (var replay = new Replay(path))
        {
            using var recorded = replay.GetGame();
            using var last = replay.Seek(recorded, replay.Info.LastTick);
            replay.Verify(recorded);
            replay.WritePage(page);
            Check(last.Hash == hash && replay.GetName(0) == "Ada" && !replay.Info.IsPartial && File.ReadAllText(page).Contains("<html"));
        }
        folder.Delete(recursive: true);
    }

    private static SimulatedNetwork BadLink() => new(new() { Seed = 3, Machines = 2, LatencyMs = 100, JitterMs = 10, LossPermille = 50 });

    private static Session<State, Input> Peer(Simulation<State, Input> game, uint index) =>
        game.Peer(default, new() { Index = index, Players = 2, InputDelay = 2, PredictionWindow = 10 });

    private static void RunFrame(
        SimulatedNetwork network, Session<State, Input> first, Session<State, Input> second, Action<Session<State, Input>, Notice> onNotice)
    {
        var (machine, nowUs) = network.NextFrame();
        var session = machine == 0 ? first : second;
        while (network.TryReceive(Buffer, out var envelope))
        {
            session.HandleMessage(nowUs, envelope.Address, Buffer.AsSpan(0, (int)envelope.Length));
        }
        while (session.TryPoll(nowUs, out var notice))
        {
            onNotice(session, notice);
        }
        while (session.TryTransmit(nowUs, Buffer, out var envelope))
        {
            network.Send(Buffer, envelope);
        }
    }

    [Flags]
    private enum Keys : ushort
    {
        None = 0,
        High = 0x100,
    }

#pragma warning disable CS0649 // Only the library reads and writes some of these fields.
    private unsafe struct Mixed
    {
        public bool Flag;
        public long Wide;
        public fixed byte Bytes[3];
        public Keys Keys;
        public char Letter;
        public Scalar Length;
        public TwoUnits Inline;
        public Array2<Array2<byte>> Grid;
        public Packed Packed;
        public Spread Spread;
    }

    private record struct Unit(int Hp, bool IsAlive);

    [InlineArray(2)]
    private struct TwoUnits { private Unit first; }

    [StructLayout(LayoutKind.Sequential, Pack = 1)]
    private struct Packed { public byte Tag; public uint Number; }

    [StructLayout(LayoutKind.Explicit)]
    private struct Spread { [FieldOffset(2)] public ushort Last; [FieldOffset(0)] public byte First; }

    private record struct Fast(int Hp, float Speed);

    private unsafe struct Linked { public Linked* Next; }

    [StructLayout(LayoutKind.Explicit)]
    private struct Union { [FieldOffset(0)] public int Whole; [FieldOffset(2)] public short Half; }

    [StructLayout(LayoutKind.Sequential, Size = 16)]
    private struct Roomy { public int Number; }

    private struct State
    {
        public int Tick, Presses, Orders, Gifts, BotTicks;
        public Keys Held;
        public Array4<Unit> Units;
    }
#pragma warning restore CS0649

    private record struct Input(Keys Keys, short Order);

    private struct Yard { public BodyId Ball; public Scene16 Scene; }

    private sealed class Throwing(Level level) : ISimulation<Yard, bool>
    {
        public string Name => "throwing";

        public int TickRate => 60;

        public int Players => 1;

        public void Step(ref Yard yard, ReadOnlySpan<bool> inputs, OwnEvents events)
        {
            if (inputs[0])
            {
                yard.Scene.SetVelocity(yard.Ball, new FixedVector(50, 0, 300));
            }
            yard.Scene.Step(level, stackalloc SceneEvent[Native.Scene16Events]);
        }
    }

    private sealed class Idle<TState, TInput> : ISimulation<TState, TInput> where TState : unmanaged where TInput : unmanaged
    {
        public string Name => "idle";

        public int TickRate => 60;

        public int Players => 1;

        public void Step(ref TState state, ReadOnlySpan<TInput> inputs, OwnEvents events)
        {
        }
    }

    private sealed class Tally : ISimulation<State, Input>, IOrders<Input>
    {
        public int FailsAt { get; init; }

        public string Name => "tally";

        public int TickRate => 30;

        public int Players => 2;

        public bool IsOver(in State state) => state.Tick >= Length;

        public void Step(ref State state, ReadOnlySpan<Input> inputs, OwnEvents events)
        {
            if (IsOver(state))
            {
                return;
            }
            if (++state.Tick == FailsAt)
            {
                throw new DivideByZeroException($"tick {FailsAt}");
            }
            state.Presses += (inputs[0].Keys & ~state.Held) != 0 ? 1 : 0;
            (state.Held, state.Orders) = (inputs[0].Keys, state.Orders + inputs[0].Order);
            state.BotTicks += inputs[1].Order == -1 ? 1 : 0;
            if (state.Tick % 100 == 0)
            {
                events.Emit(1, -2, state.Tick);
            }
        }

        public void ApplyCommand(ref State state, byte sender, ReadOnlySpan<byte> command) => state.Gifts += command[0] + sender;

        public Input BotInput(in State state, int slot) => new(Keys.None, (short)-slot);

        public Input GuessInput(Input last) => last with { Order = 0 };
    }
}
