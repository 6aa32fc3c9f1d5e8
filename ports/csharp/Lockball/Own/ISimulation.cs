#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;

namespace Lockball
{
    /// <summary>
    /// A game of your own. Every method must give the same result on every machine, and must not call the session that
    /// calls it. An exception in one is thrown again by the call that led to it.
    /// </summary>
    /// <typeparam name="TState">All that changes.</typeparam>
    /// <typeparam name="TInput">One player's controls for one tick. Its default is hands off.</typeparam>
    [SuppressMessage("Naming", "CA1716", Justification = "Step is the field's term, and reserved only in Visual Basic.")]
    public interface ISimulation<TState, TInput> where TState : unmanaged where TInput : unmanaged
    {
        /// <summary>Tells this game and its rules from any other. Machines play together only if theirs are equal.</summary>
        string Name { get; }

        /// <summary>Ticks in a second, from 10 to 240.</summary>
        int TickRate { get; }

        /// <summary>Slots in a match, from 1 to 8.</summary>
        int Players { get; }

        /// <summary>Raise it whenever a step changes. Machines that differ in it refuse each other, and say so.</summary>
        ushort Revision => 0;

        /// <summary>Runs one tick, with one input for each slot. They come from the network, so it must take any.</summary>
        void Step(ref TState state, ReadOnlySpan<TInput> inputs, OwnEvents events);

        /// <summary>Whether the match has ended. A prediction can run on past the end.</summary>
        bool IsOver(in TState state) => false;

        /// <summary>Whether a state that came from the network or a file is safe to step.</summary>
        bool IsValid(in TState state) => true;

        /// <summary>Changes the state just before a step. The sender is a slot or <see cref="Native.FromServer"/>.</summary>
        void ApplyCommand(ref TState state, byte sender, ReadOnlySpan<byte> command) { }

        /// <summary>Plays a slot that has no player.</summary>
        TInput BotInput(in TState state, int slot) => default;
    }

    /// <summary>For a simulation whose inputs can hold something that must happen only once, such as "build".</summary>
    public interface IOrders<TInput> where TInput : unmanaged
    {
        /// <summary>What a player probably does on the tick after this input: the same, without its order.</summary>
        TInput GuessInput(TInput last);
    }

    /// <summary>Takes the events of one tick.</summary>
    public readonly unsafe ref struct OwnEvents
    {
        private readonly NativeOwnEvents* events;

        internal OwnEvents(NativeOwnEvents* events) => this.events = events;

        /// <summary>Adds an event, whose three numbers are yours. The default value of this struct drops it.</summary>
        public void Emit(int kind, int subject = 0, int amount = 0)
        {
            if (events != null && events->Count++ < Native.MaxOwnEvents)
            {
                (&events->Items0)[events->Count - 1] = new() { Kind = kind, Subject = subject, Amount = amount };
            }
        }
    }
}
