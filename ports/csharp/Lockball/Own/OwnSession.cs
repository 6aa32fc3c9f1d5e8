#nullable enable
using static Lockball.Native;

namespace Lockball
{
    /// <summary>One machine's part in a match of a game of your own. A <see cref="Simulation{TState, TInput}"/> makes it.</summary>
    public sealed unsafe class Session<TState, TInput> : SessionBase where TState : unmanaged where TInput : unmanaged
    {
        internal Session(Block simulation, int size, SessionOptions options, string name, Initialiser initialise)
            : base(simulation, size, options, name, initialise)
        {
        }

        /// <summary>The state to draw. The reference is good until the next call that changes the session.</summary>
        public ref readonly TState Predicted => ref *(TState*)View.PredictedState;

        /// <summary>The latest state that rests on no guess.</summary>
        public ref readonly TState Confirmed => ref *(TState*)View.ConfirmedState;

        /// <summary>Sets the controls of a player at this machine, which hold until they are set again.</summary>
        public void SetInput(TInput input, int player = 0) => lockball_own_set_input(Handle, (nuint)player, &input, (nuint)sizeof(TInput)).Check();

        /// <summary>After <see cref="NoticeKind.MatchOver"/>, plays again. A server calls it, or else every peer.</summary>
        public void Rematch(in TState start)
        {
            fixed (TState* state = &start)
            {
                lockball_own_rematch(Handle, state, (nuint)sizeof(TState)).Check();
            }
        }

        /// <summary>Plants a desync in a peer or a client, to test its handling: changes a field, such as "Units[3].Hp", on a tick.</summary>
        public void CorruptAt(uint tick, string field)
        {
            TextBuffer why = default;
            fixed (byte* name = Utf8.Terminated(field))
            {
                lockball_own_corrupt_at(Handle, tick, name, &why).Check(&why);
            }
        }
    }
}
