// Usage: Bench TICKS. Plays the match of OwnGame for that long, and prints what a tick cost each peer.

using System.Diagnostics;
using Lockball;
using OwnGame;

uint length = uint.Parse(args[0], provider: null);
using var game = new Simulation<State, Input>(new Skirmish(length));
// The first match gives the JIT compiler its time.
Play();
Console.WriteLine($"{Play().TotalNanoseconds / 2 / length:F0} ns");

TimeSpan Play()
{
    Player[] players = [new(game, 0), new(game, 1)];
    var watch = Stopwatch.StartNew();
    Player.PlayOnABadLink(players);
    return watch.Elapsed;
}
