// Usage: Join LINK [REPLAY]
// Joins `lockball serve` by its link, lets the bot drive until the match ends, records it, and prints the final hash.
// It needs a native library that was built with `--features sockets`.

using Lockball;

if (args.Length is not (1 or 2))
{
    Console.Error.WriteLine("usage: Join LINK [REPLAY]");
    return 2;
}
try
{
    return Play(Link.Parse(args[0]));
}
catch (Exception error) when (error is LockballException or NotSupportedException)
{
    Console.Error.WriteLine($"error: {error.Message}");
    return 2;
}

int Play(Link link)
{
    using var transport = Transport.Connect(link);
    // A game would draw its menu in the meantime.
    while (!transport.Poll())
    {
        Thread.Sleep(4);
    }

    using var game = Game.ForJoining(default);
    using var session = Session.Client(game, link.Key, Secret.Random(), "C#");
    if (args is [_, var replay])
    {
        session.Record(replay, machine: "C#");
    }
    var buffer = new byte[Native.MaxMessage];
    Bot? bot = null;
    bool isFinished = false;
    while (session.Ending == null)
    {
        ulong nowUs = transport.NowUs;
        while (transport.TryReceive(buffer, out var envelope))
        {
            session.HandleMessage(nowUs, envelope.Address, buffer.AsSpan(0, (int)envelope.Length));
        }
        while (session.TryPoll(nowUs, out var notice))
        {
            if (notice.Kind == NoticeKind.NeedInput && session.Slot is int slot)
            {
                bot ??= new Bot(slot, seed: 1);
                session.SetInput(bot.Play(session.Predicted));
            }
            isFinished |= notice.Kind == NoticeKind.Finished;
        }
        while (session.TryTransmit(nowUs, buffer, out var envelope))
        {
            transport.Send(buffer, envelope);
        }
        Thread.Sleep(4);
    }
    bot?.Dispose();
    // The program is about to quit, so it waits for its last messages to go.
    transport.Close(waitMs: 2000);
    session.StopRecording();

    if (!isFinished)
    {
        Console.Error.WriteLine($"error: {session.Ending}");
        return 2;
    }
    var info = session.Confirmed.Info;
    Console.WriteLine($"car {session.Slot}: {info.BlueScore}-{info.OrangeScore} after {info.Tick} ticks " +
        $"and {session.Stats.Desyncs} desyncs, hash {session.Confirmed.Hash:x16}");
    return session.Stats.Desyncs == 0 ? 0 : 1;
}
