// Arrays inside a struct, for any item and any runtime. .NET 8's inline arrays and `fixed` buffers work as well.

#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Lockball
{
    /// <summary>Marks a struct that is this many of its type argument, one after another.</summary>
    [AttributeUsage(AttributeTargets.Struct)]
    internal sealed class ItemsAttribute : Attribute
    {
        public ItemsAttribute(int length) => Length = length;

        public int Length { get; }
    }

    [Items(2), StructLayout(LayoutKind.Sequential)]
    public unsafe struct Array2<T> where T : unmanaged
    {
        private T first, second;

        public ref T this[int index] { get { fixed (void* start = &first) { return ref new Span<T>(start, 2)[index]; } } }
    }

    [Items(4), StructLayout(LayoutKind.Sequential)]
    public unsafe struct Array4<T> where T : unmanaged
    {
        private Array2<T> first, second;

        public ref T this[int index] { get { fixed (void* start = &first) { return ref new Span<T>(start, 4)[index]; } } }
    }

    [Items(8), StructLayout(LayoutKind.Sequential)]
    public unsafe struct Array8<T> where T : unmanaged
    {
        private Array4<T> first, second;

        public ref T this[int index] { get { fixed (void* start = &first) { return ref new Span<T>(start, 8)[index]; } } }
    }

    [Items(16), StructLayout(LayoutKind.Sequential)]
    public unsafe struct Array16<T> where T : unmanaged
    {
        private Array8<T> first, second;

        public ref T this[int index] { get { fixed (void* start = &first) { return ref new Span<T>(start, 16)[index]; } } }
    }

    [Items(32), StructLayout(LayoutKind.Sequential)]
    public unsafe struct Array32<T> where T : unmanaged
    {
        private Array16<T> first, second;

        public ref T this[int index] { get { fixed (void* start = &first) { return ref new Span<T>(start, 32)[index]; } } }
    }

    [Items(64), StructLayout(LayoutKind.Sequential)]
    public unsafe struct Array64<T> where T : unmanaged
    {
        private Array32<T> first, second;

        public ref T this[int index] { get { fixed (void* start = &first) { return ref new Span<T>(start, 64)[index]; } } }
    }

    [Items(128), StructLayout(LayoutKind.Sequential)]
    public unsafe struct Array128<T> where T : unmanaged
    {
        private Array64<T> first, second;

        public ref T this[int index] { get { fixed (void* start = &first) { return ref new Span<T>(start, 128)[index]; } } }
    }

    [Items(256), StructLayout(LayoutKind.Sequential)]
    public unsafe struct Array256<T> where T : unmanaged
    {
        private Array128<T> first, second;

        public ref T this[int index] { get { fixed (void* start = &first) { return ref new Span<T>(start, 256)[index]; } } }
    }
}
