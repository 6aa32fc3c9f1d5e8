#nullable enable
using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Lockball
{
    public static partial class Native
    {
#if UNITY_WEBGL
        // A page has no sockets, and importing them from __Internal would stop the link.
        private const string Sockets = "lockball";
#else
        private const string Sockets = __DllName;
#endif

#if !UNITY_5_3_OR_NEWER
        // .NET looks for a native library beside the assembly's file. Godot loads assemblies from streams, so there is no
        // such file, and it names their folder in AppContext.BaseDirectory. Unity finds its plug-ins by itself.
        static Native()
        {
            Assembly assembly = typeof(Native).Assembly;
            // Every runtime that Godot 4 uses has NativeLibrary, but .NET Standard does not declare it.
            var library = Type.GetType("System.Runtime.InteropServices.NativeLibrary, System.Runtime.InteropServices");
            MethodInfo? load = library?.GetMethod("Load", new[] { typeof(string) });
            MethodInfo? setResolver = library?.GetMethod("SetDllImportResolver");
            string path = Path.Combine(AppContext.BaseDirectory, FileName);
            if (load == null || setResolver == null || assembly.Location.Length > 0 || !File.Exists(path))
            {
                return;
            }

            var open = (Func<string, IntPtr>)load.CreateDelegate(typeof(Func<string, IntPtr>));
            Func<string, Assembly, DllImportSearchPath?, IntPtr> resolve =
                (name, _, _) => name == __DllName ? open(path) : IntPtr.Zero;
            Delegate resolver = resolve.Method.CreateDelegate(setResolver.GetParameters()[1].ParameterType, resolve.Target);
            try
            {
                setResolver.Invoke(null, new object[] { assembly, resolver });
            }
            catch (TargetInvocationException refusal) when (refusal.InnerException is InvalidOperationException)
            {
                // The program has set a resolver of its own.
            }
        }

        private static string FileName =>
            RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? "lockball.dll"
            : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? "liblockball.dylib"
            : "liblockball.so";
#endif
    }
}
