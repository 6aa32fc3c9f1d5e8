// Usage: StreamHost PROGRAM.dll [LIBRARY]
// Runs a program as Godot 4 does a game: from streams, in a context that it then unloads.
// With LIBRARY, it resolves the wrapper's native library to that file, as a game might.

using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

WeakReference context = Run(Path.GetFullPath(args[0]), args.ElementAtOrDefault(1));
for (int round = 0; context.IsAlive; round++)
{
    if (round == 100)
    {
        throw new InvalidOperationException("Something keeps the program loaded, so Godot could not reload it.");
    }
    GC.Collect();
    GC.WaitForPendingFinalizers();
}

[MethodImpl(MethodImplOptions.NoInlining)]
static WeakReference Run(string program, string? library)
{
    AppContext.SetData("APP_CONTEXT_BASE_DIRECTORY", Path.GetDirectoryName(program));
    var context = new StreamContext(new AssemblyDependencyResolver(program));
    if (library != null)
    {
        Assembly wrapper = context.LoadFromAssemblyName(new("Lockball.Net"));
        NativeLibrary.SetDllImportResolver(wrapper, (_, _, _) => NativeLibrary.Load(library));
    }
    context.LoadFromAssemblyName(AssemblyName.GetAssemblyName(program)).EntryPoint!.Invoke(null, [Array.Empty<string>()]);
    context.Unload();
    return new WeakReference(context);
}

internal sealed class StreamContext(AssemblyDependencyResolver files) : AssemblyLoadContext(isCollectible: true)
{
    protected override Assembly? Load(AssemblyName name) =>
        files.ResolveAssemblyToPath(name) is string path ? LoadFromStream(new MemoryStream(File.ReadAllBytes(path))) : null;

    protected override IntPtr LoadUnmanagedDll(string name) =>
        files.ResolveUnmanagedDllToPath(name) is string path ? LoadUnmanagedDllFromPath(path) : IntPtr.Zero;
}
