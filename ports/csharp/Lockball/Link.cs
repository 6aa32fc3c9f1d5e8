#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>Where a match is, the certificate that proves it, and the key to it. Whoever has the link can join.</summary>
    public sealed unsafe class Link
    {
        internal Link(NativeLink value) => Value = value;

        internal NativeLink Value { get; }

        /// <summary>For a server's or a client's session.</summary>
        public byte[] Key
        {
            get
            {
                NativeLink link = Value;
                return Secret.Read(link.Key);
            }
        }

        /// <summary>Reads a link as a player pasted it. Spaces and line ends around it are ignored.</summary>
        public static Link Parse(string text)
        {
            Transport.RequireSockets();
            TextBuffer why = default;
            NativeLink link;
            fixed (byte* bytes = Utf8.Terminated(text))
            {
                lockball_link_parse(bytes, &link, &why).Check(&why);
            }
            return new(link);
        }

        /// <summary>The same link under the name or IP address by which others reach the machine.</summary>
        public Link WithHost(string host)
        {
            TextBuffer why = default;
            NativeLink link = Value;
            fixed (byte* bytes = Utf8.Terminated(host))
            {
                lockball_link_set_host(&link, bytes, &why).Check(&why);
            }
            return new(link);
        }

        /// <summary>The text to hand out, with the key in it.</summary>
        public override string ToString()
        {
            NativeLink link = Value;
            return Utf8.Read(link.Text);
        }
    }
}
