using System.Runtime.CompilerServices;

/// <summary>What the files of tests share.</summary>
internal static class Checks
{
    internal static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"Not so: {claim}");
        }
    }

    internal static void Throws<T>(Action call, string words) where T : Exception
    {
        try
        {
            call();
        }
        catch (T error) when (error.Message.Contains(words))
        {
            return;
        }
        Check(false, $"it throws \"{words}\"");
    }
}
