#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>The planes and arenas among which a scene's bodies move. It is no part of your state.</summary>
    public sealed unsafe class Level : IDisposable
    {
        private readonly Block block;
        private readonly NativeLevel* level;

        public Level(params TerrainDef[] pieces) : this(default, pieces)
        {
        }

        /// <param name="arenas">Files from <c>lockball arena bake</c>, end to end. They are copied.</param>
        /// <param name="pieces">One that is a baked arena says where it is in <paramref name="arenas"/>.</param>
        public Level(ReadOnlySpan<byte> arenas, params TerrainDef[] pieces)
        {
            int size = checked(LevelSize + pieces.Length * TerrainSize);
            block = new Block(nameof(Level), checked(size + arenas.Length));
            arenas.CopyTo(new Span<byte>(block.Start + size, arenas.Length));
            NativeLevel* made;
            block.Initialise(lockball_level_init(block.Start, (nuint)size, block.Start + size, (nuint)arenas.Length, &made));
            level = made;
            TextBuffer why = default;
            for (int index = 0; index < pieces.Length; index++)
            {
                TerrainDef piece = pieces[index];
                block.Initialise(lockball_level_add(level, &piece, &why), &why);
            }
        }

        /// <summary>For the calls of <see cref="Native"/>.</summary>
        public NativeLevel* Handle => block.Checked(level);

        internal static NativeLevel* HandleOf(Level? level) => level is null ? null : level.Handle;

        public void Dispose() => block.Dispose();
    }
}
