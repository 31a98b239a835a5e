using System;
using System.Diagnostics;
using System.IO;
using Tfaai;

// The contender for C#. __init__.py says what each does.
internal static class Wolves
{
    private const int SquadSize = 5;
    private const double Dt = 0.1;

    private static readonly string[] Inputs =
    {
        "Prey.Distance", "Prey.Scent", "Threat.LOS", "Threat.Focus", "Self.HP", "Pressure.Suppression",
    };

    private static void Main(string[] words)
    {
        int squads = int.Parse(words[1]), steps = int.Parse(words[2]);
        int passes = int.Parse(words[3]), calls = int.Parse(words[4]);
        double[] frames = ReadDoubles(Path.Combine(words[0], "frames.f64"));
        using Brain brain = Brain.Load(File.ReadAllBytes(Path.Combine(words[0], "wolves.tfb")));
        using World world = new World(), other = new World();
        Crowd crowd = world.AddCrowd(brain, squads, SquadSize, ReadDoubles(Path.Combine(words[0], "genes.f64")));
        Agent wolf = other.AddAgent(brain);
        int size = crowd.Count * Inputs.Length;

        double perStep = Best(passes, () =>
        {
            for (int step = 0; step < steps; step++)
            {
                crowd.Write(Inputs, frames.AsSpan(step * size, size));
                world.Step(Dt);
            }
        }) / steps;
        double perCall = Best(passes, () =>
        {
            for (int call = 0; call < calls; call++)
            {
                wolf["Threat.LOS"] = call % 1024 / 1024.0;
            }
        }) / calls;
        Console.WriteLine(FormattableString.Invariant($"{perStep} {perCall} {world.Digest()}"));
    }

    private static double[] ReadDoubles(string path)
    {
        byte[] bytes = File.ReadAllBytes(path);
        var numbers = new double[bytes.Length / sizeof(double)];
        Buffer.BlockCopy(bytes, 0, numbers, 0, bytes.Length);
        return numbers;
    }

    /// <summary>The seconds of the quickest pass.</summary>
    private static double Best(int passes, Action pass)
    {
        long best = long.MaxValue;
        for (int nth = 0; nth < passes; nth++)
        {
            long start = Stopwatch.GetTimestamp();
            pass();
            best = Math.Min(best, Stopwatch.GetTimestamp() - start);
        }
        return (double)best / Stopwatch.Frequency;
    }
}
