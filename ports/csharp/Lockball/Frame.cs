// The arrays of a frame, without `unsafe`.

using System;

namespace Lockball
{
    public unsafe partial struct Frame
    {
        public readonly CarFrame GetCar(int slot)
        {
            fixed (CarFrame* cars = &Cars0)
            {
                return (uint)slot < Math.Min(Info.CarCount, Native.MaxCars) ? cars[slot] : throw new ArgumentOutOfRangeException(nameof(slot));
            }
        }

        /// <summary>In Dropshot, the state of one of the <see cref="Native.TilesPerTeam"/> that a team defends.</summary>
        public readonly TileState GetTile(Team team, int number) => team <= Team.Orange && (uint)number < Native.TilesPerTeam
            ? (TileState)Tiles[(int)team * Native.TilesPerTeam + number]
            : throw new ArgumentOutOfRangeException(team <= Team.Orange ? nameof(number) : nameof(team));
    }

    public partial struct CarFrame
    {
        /// <summary>In the car's axes. 0 to 3 are front left, front right, rear left and rear right.</summary>
        public readonly FloatPose GetWheel(int wheel) => wheel switch
        {
            0 => Wheels0,
            1 => Wheels1,
            2 => Wheels2,
            3 => Wheels3,
            _ => throw new ArgumentOutOfRangeException(nameof(wheel)),
        };
    }
}
