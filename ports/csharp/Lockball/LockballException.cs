#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Lockball
{
    /// <summary>A call that the library refused. Its object is as it was.</summary>
    public sealed class LockballException : Exception
    {
        internal LockballException(Status status, string? message) : base(message) => Status = status;

        public Status Status { get; }
    }

    /// <summary>For calls of <see cref="Native"/>.</summary>
    public static unsafe class StatusExtensions
    {
        /// <summary>Throws for an error, with the cause in <paramref name="why"/> if the call gave one, or what a game's callback threw.</summary>
        /// <returns>False if the call had nothing to give.</returns>
        public static bool Check(this Status status, TextBuffer* why = null)
        {
            Callbacks.Rethrow();
            if (status is Status.Ok or Status.Empty)
            {
                return status == Status.Ok;
            }
            byte* message = why != null && why->Text[0] != 0 ? why->Text : Native.lockball_status_message((uint)status);
            throw new LockballException(status, Utf8.Read(message));
        }
    }

    internal static unsafe class Utf8
    {
        internal static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        internal static byte[] Terminated(string text) => text.Contains('\0')
            ? throw new ArgumentException("The text holds a zero character.", nameof(text))
            : System.Text.Encoding.UTF8.GetBytes(text + '\0');
    }
}
