using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Pack;

/// <summary>The source tree from which the packages are made.</summary>
internal static class Checkout
{
    // Directory.Build.props gives this program the same ones as the wrapper.
    internal static string Version => typeof(Checkout).Assembly.GetName().Version!.ToString(3);

    internal static string Description =>
        typeof(Checkout).Assembly.GetCustomAttribute<AssemblyDescriptionAttribute>()!.Description;

    internal static string Find(string path) => Path.GetFullPath(Path.Combine(ThisFile(), "../../../..", path));

    internal static void Copy(string file, string folder, string path)
    {
        var copy = new FileInfo(Path.Combine(folder, path));
        copy.Directory!.Create();
        File.Copy(file, copy.FullName);
    }

    internal static void Run(string folder, string program, params string[] arguments)
    {
        using Process process = Process.Start(new ProcessStartInfo(program, arguments) { WorkingDirectory = Find(folder) })!;
        process.WaitForExit();
        if (process.ExitCode != 0)
        {
            throw new IOException($"`{program} {string.Join(' ', arguments)}` failed.");
        }
    }

    private static string ThisFile([CallerFilePath] string path = "") => path;
}
