// Makes the Unity package or the NuGet package, with native libraries inside.

using System.ComponentModel;
using Pack;

if (args is not [("unity" or "nuget") and var kind, var folder, .. var given])
{
    Console.Error.WriteLine("Usage: dotnet run --project ports/csharp/Pack -- unity|nuget FOLDER [SYSTEM=LIBRARY]...");
    return 2;
}

DirectoryInfo scratch = Directory.CreateTempSubdirectory("lockball-");
try
{
    Dictionary<Platform, string> libraries = Libraries(given);
    string output = Directory.CreateDirectory(folder).FullName;
    // A tarball for Unity holds one folder, of this name.
    string files = scratch.CreateSubdirectory("package").FullName;
    foreach (string licence in Directory.GetFiles(Checkout.Find("."), "LICENSE-*"))
    {
        Checkout.Copy(licence, files, Path.GetFileName(licence));
    }
    Console.WriteLine(kind == "unity" ? Unity.Pack(libraries, files, output) : NuGet.Pack(libraries, files, output));
    return 0;
}
catch (Exception error) when (error is ArgumentException or IOException or UnauthorizedAccessException or Win32Exception)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
finally
{
    scratch.Delete(recursive: true);
}

// The libraries that were given, and one that is built for this machine if they have none for it.
static Dictionary<Platform, string> Libraries(string[] given)
{
    var libraries = new Dictionary<Platform, string>();
    foreach (string argument in given)
    {
        if (argument.Split('=', 2) is not [var system, var file] || !File.Exists(file))
        {
            throw new ArgumentException($"'{argument}' is not SYSTEM=LIBRARY, with a library that exists.");
        }
        libraries[Platform.Named(system)] = file;
    }
    if (!libraries.ContainsKey(Platform.Host))
    {
        Checkout.Run("ports/c", "cargo", "build", "--release", "--locked", "--features", "sockets", "--target-dir", "target");
        libraries[Platform.Host] = Checkout.Find($"ports/c/target/release/{Platform.Host.FileName}");
    }
    return libraries;
}
