#nullable enable

namespace Lockball
{
    /// <summary>A field that two machines disagree about.</summary>
    public sealed unsafe class Difference
    {
        internal Difference(NativeDifference field) => (Name, Ours, Theirs) = (Utf8.Read(field.Name), Utf8.Read(field.Ours), Utf8.Read(field.Theirs));

        /// <summary>Such as "Units[3].Hp" or "ball.position.x".</summary>
        public string Name { get; }

        /// <summary>Its value on this machine.</summary>
        public string Ours { get; }

        /// <summary>Its value on the other.</summary>
        public string Theirs { get; }

        public override string ToString() => $"{Name}: {Ours} != {Theirs}";
    }
}
