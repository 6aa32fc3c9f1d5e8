#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Lockball
{
    /// <summary>
    /// What the native library calls. IL2CPP takes only static methods of a type that is not generic, each with the
    /// attribute below, so they find their game through the context.
    /// </summary>
    internal abstract unsafe class Callbacks
    {
        // Native code holds pointers to these, so they are never collected.
        private static readonly StepCall StepDelegate = OnStep;
        private static readonly QuestionCall IsOverDelegate = OnIsOver, IsValidDelegate = OnIsValid;
        private static readonly CommandCall CommandDelegate = OnCommand;
        private static readonly BotCall BotDelegate = OnBot;
        private static readonly GuessCall GuessDelegate = OnGuess;

        /// <summary>The first exception since the native call began. No callback runs while there is one.</summary>
        [ThreadStatic]
        private static ExceptionDispatchInfo? failure;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void StepCall(IntPtr context, IntPtr state, IntPtr inputs, IntPtr events);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte QuestionCall(IntPtr context, IntPtr state);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void CommandCall(IntPtr context, IntPtr state, byte sender, IntPtr bytes, UIntPtr length);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void BotCall(IntPtr context, IntPtr state, uint slot, IntPtr input);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void GuessCall(IntPtr context, IntPtr input);

        /// <summary>Throws what a callback threw during the native call that has just returned.</summary>
        internal static void Rethrow()
        {
            if (failure is { } thrown)
            {
                failure = null;
                thrown.Throw();
            }
        }

        internal static NativeDescription Table(GCHandle context, bool hasOrders) => new()
        {
            Context = (void*)GCHandle.ToIntPtr(context),
            Step = PointerTo(StepDelegate),
            IsOver = PointerTo(IsOverDelegate),
            IsValid = PointerTo(IsValidDelegate),
            ApplyCommand = PointerTo(CommandDelegate),
            BotInput = PointerTo(BotDelegate),
            GuessInput = hasOrders ? PointerTo(GuessDelegate) : null,
        };

        protected abstract void Step(IntPtr state, IntPtr inputs, OwnEvents events);

        protected abstract bool IsOver(IntPtr state);

        protected abstract bool IsValid(IntPtr state);

        protected abstract void ApplyCommand(IntPtr state, byte sender, ReadOnlySpan<byte> command);

        protected abstract void BotInput(IntPtr state, int slot, IntPtr input);

        protected abstract void GuessInput(IntPtr input);

        private static void* PointerTo<T>(T callback) where T : Delegate => (void*)Marshal.GetFunctionPointerForDelegate(callback);

        private static Callbacks? Of(IntPtr context) => failure == null ? (Callbacks?)GCHandle.FromIntPtr(context).Target : null;

        private static byte Keep(Exception thrown)
        {
            failure = ExceptionDispatchInfo.Capture(thrown);
            return 0;
        }

        [MonoPInvokeCallback(typeof(StepCall))]
        private static void OnStep(IntPtr context, IntPtr state, IntPtr inputs, IntPtr events)
        {
            try { Of(context)?.Step(state, inputs, new((NativeOwnEvents*)events)); }
            catch (Exception thrown) { Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(QuestionCall))]
        private static byte OnIsOver(IntPtr context, IntPtr state)
        {
            try { return Of(context)?.IsOver(state) == true ? (byte)1 : (byte)0; }
            catch (Exception thrown) { return Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(QuestionCall))]
        private static byte OnIsValid(IntPtr context, IntPtr state)
        {
            try { return Of(context)?.IsValid(state) == true ? (byte)1 : (byte)0; }
            catch (Exception thrown) { return Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(CommandCall))]
        private static void OnCommand(IntPtr context, IntPtr state, byte sender, IntPtr bytes, UIntPtr length)
        {
            try { Of(context)?.ApplyCommand(state, sender, new((void*)bytes, (int)length)); }
            catch (Exception thrown) { Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(BotCall))]
        private static void OnBot(IntPtr context, IntPtr state, uint slot, IntPtr input)
        {
            try { Of(context)?.BotInput(state, (int)slot, input); }
            catch (Exception thrown) { Keep(thrown); }
        }

        [MonoPInvokeCallback(typeof(GuessCall))]
        private static void OnGuess(IntPtr context, IntPtr input)
        {
            try { Of(context)?.GuessInput(input); }
            catch (Exception thrown) { Keep(thrown); }
        }
    }

    internal sealed unsafe class Callbacks<TState, TInput> : Callbacks where TState : unmanaged where TInput : unmanaged
    {
        private readonly ISimulation<TState, TInput> game;
        private readonly int players;

        internal Callbacks(ISimulation<TState, TInput> game, int players) => (this.game, this.players) = (game, players);

        protected override void Step(IntPtr state, IntPtr inputs, OwnEvents events) =>
            game.Step(ref *(TState*)state, new((void*)inputs, players), events);

        protected override bool IsOver(IntPtr state) => game.IsOver(in *(TState*)state);

        protected override bool IsValid(IntPtr state) => game.IsValid(in *(TState*)state);

        protected override void ApplyCommand(IntPtr state, byte sender, ReadOnlySpan<byte> command) =>
            game.ApplyCommand(ref *(TState*)state, sender, command);

        protected override void BotInput(IntPtr state, int slot, IntPtr input) => *(TInput*)input = game.BotInput(in *(TState*)state, slot);

        protected override void GuessInput(IntPtr input) => *(TInput*)input = ((IOrders<TInput>)game).GuessInput(*(TInput*)input);
    }

    /// <summary>IL2CPP and Mono look for an attribute of this name, in any namespace.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => DelegateType = type;

        public Type DelegateType { get; }
    }
}
