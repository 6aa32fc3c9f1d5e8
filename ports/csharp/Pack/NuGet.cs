namespace Pack;

/// <summary>The compiled wrapper, with each native library where .NET looks for it.</summary>
internal static class NuGet
{
    internal static string Pack(Dictionary<Platform, string> libraries, string files, string output)
    {
        foreach ((Platform platform, string library) in libraries)
        {
            if (Path.GetExtension(platform.FileName) == ".a")
            {
                throw new ArgumentException($"{platform.Name} has a static library, which only the Unity package can hold.");
            }
            Checkout.Copy(library, files, $"runtimes/{platform.Name}/native/{platform.FileName}");
        }
        Checkout.Run("ports/csharp/Lockball", "dotnet", "pack", "--disable-build-servers", "--verbosity", "quiet",
            "--output", output, $"-p:PackageFiles={files}/**");
        return Path.Combine(output, $"Lockball.{Checkout.Version}.nupkg");
    }
}
