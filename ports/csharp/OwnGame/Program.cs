// A game of your own, under rollback. ports/c/example/own_game.c is its twin, and plays against it.
//
//     OwnGame [A.lockball B.lockball]   two peers on a bad link, and again with a desync, which it can record
//     OwnGame --host | --join LINK      one peer on real sockets, if the native library has them

using Lockball;
using OwnGame;

using var game = new Simulation<State, Input>(new Skirmish(length: 480));
switch (args)
{
    case ["--host"]:
        using (var lobby = new Lobby("127.0.0.1:0", players: 2))
        {
            Console.WriteLine(lobby.Link);
            SpinWait.SpinUntil(() => lobby.Poll() == 0);
            PlayOnline(lobby.Start(setup: []));
        }
        return 0;
    case ["--join", var link]:
        PlayOnline(Lobby.Join(Link.Parse(link)));
        return 0;
    case [] or [_, _]:
        Player.PlayOnABadLink(new(game, 0), new(game, 1));
        Player[] players = [new(game, 0), new(game, 1)];
        players[1].Session.CorruptAt(200, "Units[3].Hp");
        foreach (var (player, path) in players.Zip(args))
        {
            player.Session.Record(path);
        }
        Player.PlayOnABadLink(players);
        return 0;
    default:
        Console.Error.WriteLine("usage: OwnGame [A.lockball B.lockball], OwnGame --host, OwnGame --join LINK");
        return 2;
}

// No call waits, so a game draws a frame where this sleeps.
void PlayOnline(Transport transport)
{
    SpinWait.SpinUntil(transport.Poll);
    using var player = new Player(game, transport.GetSeating().Index);
    for (; !player.HasEnded; Thread.Sleep(4))
    {
        player.RunFrame(transport, transport.NowUs);
    }
    transport.Close(waitMs: 2000);
}
