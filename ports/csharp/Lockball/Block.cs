#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Lockball
{
    /// <summary>
    /// Native memory for one object. It has no finalizer, which could free it in the middle of a call.
    /// </summary>
    internal sealed unsafe class Block : IDisposable
    {
        private readonly IntPtr start;
        private readonly string owner;
        private readonly Block? borrowed;
        private int users = 1;
        private int isDisposed;

        /// <summary>Keeps <paramref name="borrowed"/> for as long as this block lives.</summary>
        internal Block(string owner, int size, Block? borrowed = null)
        {
            borrowed?.ThrowIfDisposed();
            (start, this.owner, this.borrowed) = (Marshal.AllocHGlobal(size), owner, borrowed);
            if (borrowed != null)
            {
                Interlocked.Increment(ref borrowed.users);
            }
        }

        /// <summary>Runs just before the memory is freed, when nothing borrows it any more.</summary>
        internal Action? OnRelease { get; set; }

        internal byte* Start => (byte*)start;

        internal T* Checked<T>(T* handle) where T : unmanaged
        {
            ThrowIfDisposed();
            return handle;
        }

        /// <summary>Checks the call that makes the object. If that fails, nobody is left to free the memory.</summary>
        internal void Initialise(Status status, TextBuffer* why = null)
        {
            try
            {
                status.Check(why);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public void Dispose()
        {
            if (Interlocked.Exchange(ref isDisposed, 1) == 0)
            {
                Release();
            }
        }

        private void ThrowIfDisposed()
        {
            if (isDisposed != 0)
            {
                throw new ObjectDisposedException(owner);
            }
        }

        private void Release()
        {
            if (Interlocked.Decrement(ref users) == 0)
            {
                OnRelease?.Invoke();
                Marshal.FreeHGlobal(start);
                borrowed?.Release();
            }
        }
    }
}
