using System.Net;
using System.Net.Sockets;
using Lockball;
using static Checks;

/// <summary>Sockets and the lobby, on loopback. They need a native library that was built with sockets.</summary>
internal static class SocketTests
{
    private const string Loopback = "127.0.0.1:0";
    private const uint PatienceMs = 120_000;
    private static readonly string Place = Environment.GetEnvironmentVariable("LOCKBALL_TEST_RELAY") ?? Loopback;
    private static readonly byte[] Buffer = new byte[Native.MaxMessage];

    internal static void Run()
    {
        // A silent port takes 10 s to give up on, so the other tests run in the meantime.
        using var silent = new UdpClient(new IPEndPoint(IPAddress.Loopback, 0));
        var dead = Link.Parse($"lockball://{silent.Client.LocalEndPoint}/{new string('a', 64)}/{new string('b', 32)}");
        using var unanswered = Transport.Connect(dead);
        Check(!unanswered.Poll() && !unanswered.TryReceive(Buffer, out _));

        LinksReadAsPastedAndMistakesGiveTheirCause(dead);
        Throws<LockballException>(() => Transport.Listen($"{silent.Client.LocalEndPoint}", out _), "in use");
        AClientAgreesAllocatesNothingAndSaysGoodbye();
        PeersMeetInALobbyAndGetTheirSeatsBack();
        Throws<LockballException>(() => Until(unanswered.Poll), "no answer");
    }

    private static void LinksReadAsPastedAndMistakesGiveTheirCause(Link link)
    {
        Check(Link.Parse($" {link}\r\n").ToString() == link.ToString() && link.Key.All(part => part == 0xbb));
        Check(link.WithHost("game.example").ToString() == link.ToString().Replace("127.0.0.1", "game.example"));
        Throws<LockballException>(() => Link.Parse("game.example:4433"), "looks like");
        Throws<LockballException>(() => new Lobby(Loopback, players: 0).Dispose(), "at least one player");
        Throws<ArgumentException>(() => Lobby.Join(link, ticket: [1]), "16 bytes");
    }

    private static void AClientAgreesAllocatesNothingAndSaysGoodbye()
    {
        using var game = new Game();
        using var start = game.Kickoff(1, new Seat(Team.Blue), new Seat(Team.Orange));
        using Transport listening = Transport.Listen(Place, out var link), connected = Transport.Connect(link);
        using var server = Session.Server(start, link.Key, new() { WaitFor = 1, TimeoutMs = 10 * PatienceMs });
        Until(connected.Poll);
        using var client = Session.Client(game, link.Key, Secret.Random());
        Agree(listening, server, connected, client, 30);
        // The runtime allocates as it first binds each call.
        long warm = GC.GetAllocatedBytesForCurrentThread();
        Agree(listening, server, connected, client, client.Stats.AgreedTicks + 30);
        Check(GC.GetAllocatedBytesForCurrentThread() == warm);
        Until(() => connected.IsRelayed(0) == false);
        Check(connected.IsRelayed(1) == null && listening.TakeWarning() == null && $"{listening.GetLink()}" == $"{link}");
        Throws<InvalidOperationException>(() => connected.GetSeating(), "peer");

        unsafe
        {
            Native.lockball_session_leave_now(client.Handle).Check();
        }
        RunFrame(connected, client);
        connected.Dispose();
        Until(() => RunFrame(listening, server));
        Throws<ObjectDisposedException>(() => connected.Poll(), "Transport");
    }

    private static void PeersMeetInALobbyAndGetTheirSeatsBack()
    {
        byte[] ticket = Secret.Random();
        using var lobby = new Lobby(Place, players: 2, spectators: 1);
        lobby.Reserve(1, ticket);
        lobby.WaitFor(2);
        Check(lobby.Poll() == 1 && lobby.TakeWarning() == null);
        using var stranger = Lobby.Join(Link.Parse(lobby.Link.ToString()[..^32] + new string('0', 32)));
        Throws<LockballException>(() => Until(stranger.Poll), "key is wrong");

        using var guest = Lobby.Join(lobby.Link, ticket: ticket, address: Loopback);
        Until(() => lobby.Poll() == 0);
        using var host = lobby.Start([7]);
        Until(guest.Poll);
        Check(guest.GetSeating() is { Index: 1, Players: 2, Spectators: 1, LatePeers: 1 << 2 } && guest.GetSetup() is [7]);

        using var game = new Game();
        using Session first = StartPeer(game, host), second = StartPeer(game, guest);
        Agree(host, first, guest, second, 30);

        var (door, kept) = (guest.GetLinkTo(0)!, guest.GetSeating().GetTicket());
        Check(guest.GetLinkTo(2) == null && host.TakeDialError() == null);
        guest.Close(PatienceMs);
        using Transport again = Lobby.Join(door, ticket: kept), watching = Lobby.Join(door, isSpectator: true);
        Until(() => again.Poll() && watching.Poll());
        Check(again.GetSeating().Index == 1 && watching.GetSeating().Index == 2);
    }

    private static Session StartPeer(Game game, Transport transport)
    {
        var seat = transport.GetSeating();
        using var start = game.Kickoff(transport.GetSetup()[0], new Seat(Team.Blue), new Seat(Team.Orange));
        PeerSettings settings = new() { Index = seat.Index, Players = seat.Players, Spectators = seat.Spectators, InputDelay = 3, TimeoutMs = PatienceMs };
        return Session.Peer(start, settings, options: new() { LatePeers = seat.LatePeers });
    }

    /// <summary>Plays until the second session has found this many hashes equal to the first's.</summary>
    private static void Agree(Transport firstTransport, Session first, Transport secondTransport, Session second, ulong ticks)
    {
        second.SetInput(new() { Throttle = 127, Steer = 40 });
        for (int naps = 0; second.Stats.AgreedTicks < ticks; Nap(ref naps))
        {
            Check(!RunFrame(firstTransport, first) && !RunFrame(secondTransport, second));
        }
        Check(second.Stats.Desyncs == 0);
    }

    /// <returns>Whether another machine left.</returns>
    private static bool RunFrame(Transport transport, Session session)
    {
        var (nowUs, hasLeft) = (transport.NowUs, false);
        while (transport.TryReceive(Buffer, out var envelope))
        {
            session.HandleMessage(nowUs, envelope.Address, Buffer.AsSpan(0, (int)envelope.Length));
        }
        while (session.TryPoll(nowUs, out var notice))
        {
            hasLeft |= notice.Kind == NoticeKind.Left;
        }
        while (session.TryTransmit(nowUs, Buffer, out var envelope))
        {
            transport.Send(Buffer, envelope);
        }
        return hasLeft;
    }

    private static void Until(Func<bool> isDone)
    {
        int naps = 0;
        while (!isDone())
        {
            Nap(ref naps);
        }
    }

    /// <summary>The limit only turns a hang into a failure.</summary>
    private static void Nap(ref int naps)
    {
        Thread.Sleep(4);
        Check(++naps < PatienceMs / 4);
    }
}
