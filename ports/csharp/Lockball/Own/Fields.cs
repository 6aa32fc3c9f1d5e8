#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Lockball
{
    /// <summary>
    /// Describes structs by reflection, in native memory that lasts until it is disposed. Offsets follow from the rules
    /// of a sequential layout, since Marshal's are those of a marshalled copy. The library checks them against sizeof.
    /// </summary>
    internal sealed unsafe class Fields : IDisposable
    {
        private const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Dictionary<Type, (NativeFieldType Kind, int Size)> Known = new()
        {
            [typeof(bool)] = (NativeFieldType.Bool, 1),
            [typeof(char)] = (NativeFieldType.Unsigned, 2),
            [typeof(sbyte)] = (NativeFieldType.Signed, 1),
            [typeof(short)] = (NativeFieldType.Signed, 2),
            [typeof(int)] = (NativeFieldType.Signed, 4),
            [typeof(long)] = (NativeFieldType.Signed, 8),
            [typeof(byte)] = (NativeFieldType.Unsigned, 1),
            [typeof(ushort)] = (NativeFieldType.Unsigned, 2),
            [typeof(uint)] = (NativeFieldType.Unsigned, 4),
            [typeof(ulong)] = (NativeFieldType.Unsigned, 8),
            [typeof(float)] = (NativeFieldType.Float, 4),
            [typeof(double)] = (NativeFieldType.Float, 8),
            [typeof(IntPtr)] = (NativeFieldType.Pointer, IntPtr.Size),
            [typeof(UIntPtr)] = (NativeFieldType.Pointer, IntPtr.Size),
            [typeof(Scalar)] = (NativeFieldType.Scalar, 4),
            [typeof(Gain)] = (NativeFieldType.Gain, 4),
            [typeof(FixedUnit)] = (NativeFieldType.Unit, 4),
            [typeof(WideScalar)] = (NativeFieldType.Signed, 8),
            [typeof(FixedRandom)] = (NativeFieldType.Random, 8),
            [typeof(BodyId)] = (NativeFieldType.Unsigned, 4),
            [typeof(JointId)] = (NativeFieldType.Unsigned, 4),
            [typeof(Scene16)] = (NativeFieldType.Scene, sizeof(Scene16)),
            [typeof(Scene128)] = (NativeFieldType.Scene, sizeof(Scene128)),
        };

        /// <summary>It is 4 on some 32-bit systems.</summary>
        private static readonly int LongAlignment = sizeof(Pair) - sizeof(long);

        private readonly List<IntPtr> arrays = new();

        /// <summary>How many fields it has described.</summary>
        internal int Count { get; private set; }

        internal NativeLayout Layout<T>(string role) where T : unmanaged
        {
            var (field, _) = Describe(typeof(T), role);
            if (Bytes(field) != sizeof(T))
            {
                throw Refusal(role, "is not laid out as its fields say. Give it LayoutKind.Explicit");
            }
            if (field.Kind == (uint)NativeFieldType.Struct && field.Count == 0)
            {
                return new() { Bytes = field.Size, Fields = field.Fields, FieldCount = field.FieldCount };
            }
            return new() { Bytes = (nuint)sizeof(T), Fields = Keep(new[] { Named(field, "Value") }), FieldCount = 1 };
        }

        public void Dispose() => arrays.ForEach(Marshal.FreeHGlobal);

        private static int Bytes(NativeField field) => checked((int)field.Size * Math.Max((int)field.Count, 1) * Math.Max((int)field.Columns, 1));

        private static int AlignUp(int offset, int alignment) => (offset + alignment - 1) / alignment * alignment;

        private static LockballException Refusal(string path, string cause) => new(Status.Description, $"{path} {cause}");

        /// <summary>A property's field is called &lt;Name&gt;k__BackingField.</summary>
        private static string NameOf(FieldInfo member) => member.Name.TrimStart('<').Split('>')[0];

        private static NativeField Named(NativeField field, string name)
        {
            Encoding.UTF8.GetEncoder().Convert(name, new Span<byte>(field.Name, Native.NameSize - 1), true, out _, out _, out _);
            return field;
        }

        /// <summary>The item and the length of one of the wrapper's arrays, or of .NET 8's inline ones.</summary>
        private static (Type Item, int Length)? AsArray(Type type)
        {
            var attribute = type.CustomAttributes.FirstOrDefault(each => each.AttributeType.Name == "InlineArrayAttribute");
            if (attribute != null)
            {
                return (type.GetFields(Members)[0].FieldType, (int)attribute.ConstructorArguments[0].Value!);
            }
            return type.GetCustomAttribute<ItemsAttribute>() is { } items ? (type.GenericTypeArguments[0], items.Length) : null;
        }

        private (NativeField Field, int Alignment) Describe(Type type, string path)
        {
            Type plain = type.IsPointer ? typeof(IntPtr) : type.IsEnum ? type.GetEnumUnderlyingType() : type;
            if (Known.TryGetValue(plain, out var known))
            {
                var kind = type.IsDefined(typeof(FlagsAttribute), false) ? NativeFieldType.Buttons : known.Kind;
                return (new() { Kind = (uint)kind, Size = (nuint)known.Size }, Math.Min(known.Size, LongAlignment));
            }
            return AsArray(type) is var (item, length) ? DescribeArray(item, length, path) : DescribeStruct(type, path);
        }

        private (NativeField Field, int Alignment) DescribeArray(Type item, int length, string path)
        {
            var (field, alignment) = Describe(item, path);
            // A third dimension and the second become one.
            field.Columns = field.Count * Math.Max((uint)field.Columns, 1);
            field.Count = (nuint)length;
            return (field, alignment);
        }

        private (NativeField Field, int Alignment) DescribeStruct(Type type, string path)
        {
            if (type.IsAutoLayout)
            {
                throw Refusal(path, $"is a {type.Name}, whose fields have no fixed order. Use a struct of your own");
            }
            var layout = type.StructLayoutAttribute;
            var (fields, end, widest) = (new List<NativeField>(), 0, 1);
            foreach (var member in type.GetFields(Members).OrderBy(member => member.MetadataToken))
            {
                string inner = $"{path}.{NameOf(member)}";
                var (field, alignment) = member.GetCustomAttribute<FixedBufferAttribute>() is { } buffer
                    ? DescribeArray(buffer.ElementType, buffer.Length, inner)
                    : Describe(member.FieldType, inner);
                alignment = layout?.Pack > 0 ? Math.Min(alignment, layout.Pack) : alignment;
                field.Offset = (nuint)(member.GetCustomAttribute<FieldOffsetAttribute>()?.Value ?? AlignUp(end, alignment));
                (end, widest) = (Math.Max(end, (int)field.Offset + Bytes(field)), Math.Max(widest, alignment));
                fields.Add(Named(field, NameOf(member)));
            }
            if (fields.Count == 0)
            {
                throw Refusal(path, "has no fields");
            }
            int size = layout?.Size > 0 ? Math.Max(layout.Size, end) : AlignUp(end, widest);
            NativeField* kept = Keep(fields.OrderBy(field => (int)field.Offset).ToArray());
            return (new() { Kind = (uint)NativeFieldType.Struct, Size = (nuint)size, Fields = kept, FieldCount = (nuint)fields.Count }, widest);
        }

        private NativeField* Keep(NativeField[] fields)
        {
            arrays.Add(Marshal.AllocHGlobal(fields.Length * sizeof(NativeField)));
            fields.CopyTo(new Span<NativeField>((void*)arrays[^1], fields.Length));
            Count += fields.Length;
            return (NativeField*)arrays[^1];
        }

        [StructLayout(LayoutKind.Sequential)]
        private readonly struct Pair
        {
            private readonly byte first;
            private readonly long second;
        }
    }
}
