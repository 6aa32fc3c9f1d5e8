using System.Formats.Tar;
using System.IO.Compression;
using System.Security.Cryptography;
using System.Text;
using System.Text.Json.Nodes;

namespace Pack;

/// <summary>The wrapper's sources and the native libraries, as a tarball for Unity's package manager.</summary>
internal static class Unity
{
    private const string Name = "com.lockball.lockball";

    internal static string Pack(Dictionary<Platform, string> libraries, string files, string output)
    {
        string wrapper = Checkout.Find("ports/csharp/Lockball");
        foreach (string path in Entries(wrapper).Where(IsSource))
        {
            Checkout.Copy(Path.Combine(wrapper, path), files, $"Runtime/{path}");
        }
        var importers = new Dictionary<string, string>();
        foreach ((Platform platform, string library) in libraries)
        {
            string path = $"Plugins/{platform.Name}/{platform.FileName}";
            importers[path] = PluginImporter(platform);
            Checkout.Copy(library, files, path);
        }
        File.WriteAllText(Path.Combine(files, "package.json"), Manifest().ToString());

        // Unity cannot write to a package, and ignores whatever has no .meta file there.
        foreach (string path in Entries(files))
        {
            string entry = Path.Combine(files, path);
            string settings = Directory.Exists(entry) ? "folderAsset: yes\n" : importers.GetValueOrDefault(path, "");
            File.WriteAllText($"{entry}.meta", $"fileFormatVersion: 2\nguid: {GuidOf(path)}\n{settings}");
        }

        string tarball = Path.Combine(output, $"{Name}-{Checkout.Version}.tgz");
        using var compressed = new GZipStream(File.Create(tarball), CompressionLevel.Optimal);
        TarFile.CreateFromDirectory(files, compressed, includeBaseDirectory: true);
        return tarball;
    }

    private static string[] Entries(string folder) => Array.ConvertAll(
        Directory.GetFileSystemEntries(folder, "*", SearchOption.AllDirectories),
        entry => Path.GetRelativePath(folder, entry).Replace('\\', '/'));

    private static bool IsSource(string path) =>
        Path.GetExtension(path) is ".cs" or ".asmdef" && path.Split('/')[0] is not ("bin" or "obj");

    /// <summary>A project refers to an asset by this, so it must be the same in every release.</summary>
    private static string GuidOf(string path) =>
        Convert.ToHexString(SHA256.HashData(Encoding.UTF8.GetBytes($"{Name}/{path}")), 0, 16).ToLowerInvariant();

    private static JsonObject Manifest() => new()
    {
        ["name"] = Name,
        ["version"] = Checkout.Version,
        ["displayName"] = "lockball",
        ["description"] = Checkout.Description,
        ["license"] = "MIT OR Apache-2.0",
        ["unity"] = "2021.2",
    };

    /// <summary>Libraries of one name collide, unless each is enabled for its own system alone.</summary>
    private static string PluginImporter(Platform platform) => $$"""
        PluginImporter:
          serializedVersion: 2
          platformData:
          - first:
              Any:
            second:
              enabled: 0
              settings: {}
          - first:
              Editor: Editor
            second:
              enabled: {{(platform.Editor == null ? 0 : 1)}}
              settings:
                CPU: {{platform.Cpu}}
                DefaultValueInitialized: true
                OS: {{platform.Editor ?? "AnyOS"}}
          - first:
              {{platform.Player ?? throw new ArgumentException($"Unity has no player for {platform.Name}.")}}
            second:
              enabled: 1
              settings:
                CPU: {{platform.Cpu}}

        """;
}
