using System;
using System.Collections.Generic;
using System.Linq;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>All of a brain's names, copied out of the core. It never changes, and may outlive the brain.</summary>
    internal sealed unsafe class Catalog
    {
        private readonly bool[] requestedBySquads, requestedByAgents;

        public Catalog(BrainHandle brain)
        {
            RawBrain described = Native.tfaai_describe_brain(brain);
            Name = Memory.Text(described.Name);
            Product = Memory.Text(described.Product);
            Settings = described.Settings == IntPtr.Zero ? "{}" : Memory.Text(described.Settings);

            Names List(NameList list, string what) => new Names(brain, list, $"{what} of '{Name}'");
            TargetNames = List(NameList.Targets, "a target");
            Genes = List(NameList.Genes, "a gene");
            GenomeNames = List(NameList.Genomes, "a genome");
            Difficulties = List(NameList.Difficulties, "a difficulty");
            Roles = List(NameList.Roles, "a role");
            Events = List(NameList.Events, "an event");
            Verbs = List(NameList.Verbs, "a verb");
            Params = List(NameList.Params, "a parameter");
            Words = List(NameList.Words, "a word");
            Intents = List(NameList.Intents, "an intent");
            Tactics = List(NameList.Tactics, "a tactic");
            IntentPaths = List(NameList.IntentPaths, "a state of the squad");
            TacticPaths = List(NameList.TacticPaths, "a state of the agent");

            KeyInfo KeyAt(int number) => new KeyInfo(Native.tfaai_describe_key(brain, number), number);
            Keys = new KeyTable(Each(Native.tfaai_count(brain, NameList.Keys), KeyAt), $"a key of '{Name}'");
            Targets = Each(
                TargetNames.Count,
                at => new TargetInfo(TargetNames[at], at, Native.tfaai_describe_target(brain, at), Keys));
            Genomes =
                Each(GenomeNames.Count, at => new Span<double>(Native.tfaai_genome(brain, at), Genes.Count).ToArray());
            requestedBySquads = Requested(brain, Scope.Squad);
            requestedByAgents = Requested(brain, Scope.Agent);
        }

        public string Name { get; }
        public string Product { get; }
        public string Settings { get; }
        public Names TargetNames { get; }
        public Names Genes { get; }
        public Names GenomeNames { get; }
        public Names Difficulties { get; }
        public Names Roles { get; }
        public Names Events { get; }
        public Names Verbs { get; }
        public Names Params { get; }
        public Names Words { get; }
        public Names Intents { get; }
        public Names Tactics { get; }
        public Names IntentPaths { get; }
        public Names TacticPaths { get; }
        public KeyTable Keys { get; }
        public TargetInfo[] Targets { get; }
        public double[][] Genomes { get; }

        public string FullName => $"{Product}/{Name}";

        public Names Paths(Scope scope) => scope == Scope.Squad ? IntentPaths : TacticPaths;

        public TargetInfo Target(string name) => Targets[TargetNames.Find(name)];

        /// <summary>The verbs that the graph of that scope can request.</summary>
        public IEnumerable<string> RequestedVerbs(Scope scope) =>
            Verbs.Where((_, verb) => (scope == Scope.Squad ? requestedBySquads : requestedByAgents)[verb]);

        public double[]? GenesOf(string? genome) => genome is null ? null : Genomes[GenomeNames.Find(genome)];

        public double[] GenesOf(IReadOnlyDictionary<string, double> genome)
        {
            double[] genes = Each(Genes.Count, _ => 0.5);
            foreach (KeyValuePair<string, double> gene in Errors.NotNull(genome, nameof(genome)))
            {
                genes[Genes.Find(gene.Key)] = gene.Value;
            }
            return genes;
        }

        public IReadOnlyDictionary<string, double> Genome(double[] genes) =>
            Enumerable.Range(0, Genes.Count).ToDictionary(gene => Genes[gene], gene => genes[gene]);

        public RawSpawn Spawn(string? difficulty, string? role, ulong? seed) => new RawSpawn
        {
            Difficulty = Difficulties.FindOrNone(difficulty),
            Role = Roles.FindOrNone(role),
            HasSeed = (byte)(seed.HasValue ? 1 : 0),
            Seed = seed ?? 0,
        };

        private static T[] Each<T>(int count, Func<int, T> make) => Enumerable.Range(0, count).Select(make).ToArray();

        private bool[] Requested(BrainHandle brain, Scope scope)
        {
            var requested = new bool[Verbs.Count];
            fixed (bool* flags = requested)
            {
                if (flags != null)
                {
                    Native.tfaai_requested_verbs(brain, scope, flags);
                }
            }
            return requested;
        }
    }
}
