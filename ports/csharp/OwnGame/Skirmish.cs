using Lockball;

namespace OwnGame;

internal struct Unit
{
    public FixedVector Position;
    public short Hp;
    public byte Reload;
}

internal struct State
{
    public uint Tick;
    public FixedRandom Random;
    public Array8<Unit> Units;
}

internal record struct Input(sbyte X, sbyte Y, bool Fire);

/// <summary>Two squads move and shoot, for <paramref name="length"/> ticks.</summary>
internal sealed class Skirmish(uint length) : ISimulation<State, Input>
{
    private const int Squad = 4, Units = 2 * Squad, FullHp = 100, Fallen = 1;

    public string Name => "skirmish";

    public int TickRate => 60;

    public int Players => 2;

    public static State Start()
    {
        var start = new State { Random = new(7) };
        for (int unit = 0; unit < Units; unit++)
        {
            start.Units[unit] = new() { Position = FixedVector.FromInts(60 * unit, 0, 0), Hp = FullHp };
        }
        return start;
    }

    public bool IsOver(in State state) => state.Tick >= length;

    public void Step(ref State state, ReadOnlySpan<Input> inputs, OwnEvents events)
    {
        if (IsOver(state))
        {
            return;
        }
        state.Tick++;
        for (int index = 0; index < Units; index++)
        {
            var input = inputs[index / Squad];
            ref Unit unit = ref state.Units[index], target = ref state.Units[(index + Squad) % Units];
            unit.Position += FixedVector.FromInts(input.X, input.Y, 0).Direction() * Scalar.FromInt(index % Squad + 1);
            if (unit.Reload > 0)
            {
                unit.Reload--;
            }
            else if (input.Fire && !(target.Position - unit.Position).LongerThan(500))
            {
                unit.Reload = 20;
                target.Hp -= (short)state.Random.Below(30);
                if (target.Hp <= 0)
                {
                    events.Emit(Fallen, (index + Squad) % Units);
                    target.Hp += FullHp;
                }
            }
        }
    }
}
