using Lockball;

namespace OwnGame;

/// <summary>One peer, with a script where a real game has a gamepad.</summary>
internal sealed class Player(Simulation<State, Input> game, uint slot) : IDisposable
{
    private readonly byte[] buffer = new byte[Native.MaxMessage];
    private uint inputs, fallen;

    public Session<State, Input> Session { get; } =
        game.Peer(Skirmish.Start(), new() { Index = slot, Players = 2, InputDelay = 2, PredictionWindow = 15 });

    public bool HasEnded { get; private set; }

    /// <summary>A round trip of 150 ms, 20 ms of jitter and 10% loss.</summary>
    public static void PlayOnABadLink(params Player[] players)
    {
        using var network = new SimulatedNetwork(new() { Seed = 7, Machines = 2, LatencyMs = 150, JitterMs = 20, LossPermille = 100 });
        while (!players[0].HasEnded || !players[1].HasEnded)
        {
            var (machine, nowUs) = network.NextFrame();
            players[machine].RunFrame(network, nowUs);
        }
        Array.ForEach(players, player => player.Dispose());
    }

    /// <summary>Receives, simulates and sends. A game would then draw <c>Session.Predicted</c>.</summary>
    public void RunFrame(INetwork network, ulong nowUs)
    {
        while (network.TryReceive(buffer, out var envelope))
        {
            Session.HandleMessage(nowUs, envelope.Address, buffer.AsSpan(0, (int)envelope.Length));
        }
        while (Session.TryPoll(nowUs, out var notice))
        {
            if (notice.Kind == NoticeKind.NeedInput)
            {
                uint tick = inputs++;
                Session.SetInput(new((sbyte)(tick / (17 + 6 * slot) % 3 - 1), (sbyte)(tick / (29 - 4 * slot) % 3 - 1), tick % 50 < 30));
            }
            else if (notice.Kind == NoticeKind.Evidence)
            {
                Console.WriteLine($"desync in {string.Join<Difference>(", ", Session.GetDifferences())}");
            }
            fallen += notice.Kind == NoticeKind.EventConfirmed ? 1u : 0;
            HasEnded |= notice.Kind is NoticeKind.Finished or NoticeKind.Aborted;
        }
        while (Session.TryTransmit(nowUs, buffer, out var envelope))
        {
            network.Send(buffer, envelope);
        }
    }

    public void Dispose()
    {
        Console.WriteLine($"peer {slot}: {fallen} fell in {Session.Confirmed.Tick} ticks, hash {Session.ConfirmedHash:x16}");
        Session.StopRecording();
        Session.Dispose();
    }
}
