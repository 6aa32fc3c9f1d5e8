// What the generated structs lack to be used without `unsafe`.

using System;

namespace Lockball
{
    /// <summary>A side. Blue defends -y.</summary>
    public enum Team : byte
    {
        Blue = Native.Blue,
        Orange = Native.Orange,
        None = Native.None,
    }

    [Flags]
    public enum Buttons : byte
    {
        None = 0,
        Jump = Native.Jump,
        Boost = Native.Boost,
        Handbrake = Native.Handbrake,
    }

    public partial struct CarInput
    {
        /// <summary>A stick's position from -1 to 1 as an axis, rounded as the game does.</summary>
        public static sbyte Axis(float position) => Native.lockball_axis(position);
    }

    public partial struct Seat
    {
        public Seat(Team team, byte preset = 0) => (Team, Preset) = (team, preset);
    }

    public unsafe partial struct WorldInfo
    {
        public int BlueScore => Score[Native.Blue];

        public int OrangeScore => Score[Native.Orange];
    }
}
