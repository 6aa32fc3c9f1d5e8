// Two peers play a one-minute rollback match over a lossy link, and must end on the same hash.
// A real game runs one peer, and has its own clock, socket and gamepad where this has the network and the bot.

using Lockball;

const ulong Seed = 7;

using var game = new Game(("match-seconds", "60"));
using var start = game.Kickoff(Seed, new Seat(Team.Blue), new Seat(Team.Orange));
using var first = Session.Peer(start, new() { Index = 0, Players = 2, InputDelay = 3, PredictionWindow = 30 });
using var second = Session.Peer(start, new() { Index = 1, Players = 2, InputDelay = 3, PredictionWindow = 30 });
using Bot blue = new(0, Seed), orange = new(1, Seed);
using var network = new SimulatedNetwork(new() { Seed = Seed, Machines = 2, LatencyMs = 100, JitterMs = 10, LossPermille = 50 });
var buffer = new byte[Native.MaxMessage];

while (first.Ending == null || second.Ending == null)
{
    var (machine, nowUs) = network.NextFrame();
    RunFrame(machine == 0 ? first : second, machine == 0 ? blue : orange, nowUs);
}
foreach (var peer in new[] { first, second })
{
    var info = peer.Confirmed.Info;
    Console.WriteLine($"peer {peer.Slot}: {info.BlueScore}-{info.OrangeScore} after {info.Tick} ticks " +
        $"and {peer.Stats.Rollbacks} rollbacks, hash {peer.Confirmed.Hash:x16}");
}

// Receive, simulate, send. A game would then draw the predicted world.
void RunFrame(Session session, Bot bot, ulong nowUs)
{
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
        else if (notice.Kind is NoticeKind.Desync or NoticeKind.Aborted)
        {
            throw new InvalidOperationException("The peers have parted.");
        }
    }
    while (session.TryTransmit(nowUs, buffer, out var envelope))
    {
        network.Send(buffer, envelope);
    }
}
