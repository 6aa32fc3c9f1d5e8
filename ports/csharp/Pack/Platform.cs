using System.Runtime.InteropServices;

namespace Pack;

/// <summary>A system that a native library is for.</summary>
/// <param name="Name">.NET's runtime identifier.</param>
/// <param name="Player">Unity's group and name for it, or null if Unity has no such player.</param>
/// <param name="Cpu">Unity's name for its processor.</param>
/// <param name="Editor">Unity's name for its operating system, if the editor runs there.</param>
internal sealed record Platform(string Name, string FileName, string? Player, string Cpu, string? Editor = null)
{
    private static readonly Platform[] All =
    [
        new("win-x64", "lockball.dll", "Standalone: Win64", "x86_64", "Windows"),
        new("win-arm64", "lockball.dll", "Standalone: Win64", "ARM64", "Windows"),
        new("linux-x64", "liblockball.so", "Standalone: Linux64", "x86_64", "Linux"),
        new("linux-arm64", "liblockball.so", null, "ARM64"),
        new("osx-x64", "liblockball.dylib", "Standalone: OSXUniversal", "x86_64", "OSX"),
        new("osx-arm64", "liblockball.dylib", "Standalone: OSXUniversal", "ARM64", "OSX"),
        new("android-arm", "liblockball.so", "Android: Android", "ARMv7"),
        new("android-arm64", "liblockball.so", "Android: Android", "ARM64"),
        new("ios-arm64", "liblockball.a", "iPhone: iOS", "AnyCPU"),
        new("browser-wasm", "liblockball.a", "WebGL: WebGL", "AnyCPU"),
    ];

    // RuntimeInformation.RuntimeIdentifier may name a Linux distribution.
    internal static Platform Host => Named(
        (OperatingSystem.IsWindows() ? "win-" : OperatingSystem.IsMacOS() ? "osx-" : "linux-")
        + RuntimeInformation.OSArchitecture.ToString().ToLowerInvariant());

    internal static Platform Named(string name) => Array.Find(All, platform => platform.Name == name)
        ?? throw new ArgumentException($"No system is called '{name}'. There are: {string.Join(' ', All.Select(platform => platform.Name))}");
}
