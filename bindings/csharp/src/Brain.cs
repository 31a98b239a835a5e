using System;
using System.Collections.Generic;
using System.Linq;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>A compiled brain. It never changes, and any number of worlds and threads may share it.</summary>
    public sealed class Brain : IDisposable
    {
        private IReadOnlyDictionary<string, KeyInfo>? keys;
        private IReadOnlyDictionary<string, TargetInfo>? targets;
        private IReadOnlyDictionary<string, IReadOnlyDictionary<string, double>>? genomes;

        internal Brain(BrainHandle handle, Catalog catalog)
        {
            Handle = handle;
            Catalog = catalog;
        }

        /// <summary>As in the file.</summary>
        public string Name => Catalog.Name;

        /// <summary>As in the file.</summary>
        public string Product => Catalog.Product;

        /// <summary>The values of the brain's own parameters, as a JSON object.</summary>
        public string Settings => Catalog.Settings;

        /// <summary>The top-level states of a squad.</summary>
        public Names Intents => Catalog.Intents;

        /// <summary>The top-level states of an agent.</summary>
        public Names Tactics => Catalog.Tactics;

        /// <summary>Every state of a squad.</summary>
        public Names IntentPaths => Catalog.IntentPaths;

        /// <summary>Every state of an agent.</summary>
        public Names TacticPaths => Catalog.TacticPaths;

        /// <summary>The columns of a crowd's genomes.</summary>
        public Names Genes => Catalog.Genes;

        /// <summary>The profiles.</summary>
        public Names Difficulties => Catalog.Difficulties;

        /// <summary>The jobs within a squad.</summary>
        public Names Roles => Catalog.Roles;

        /// <summary>What the game may send.</summary>
        public Names Events => Catalog.Events;

        /// <summary>What the brain may request.</summary>
        public Names Verbs => Catalog.Verbs;

        /// <summary>The parameters of all verbs. A point `to` also has `to.x`, `to.y` and `to.z`.</summary>
        public Names Params => Catalog.Params;

        /// <summary>The texts that parameters are given.</summary>
        public Names Words => Catalog.Words;

        /// <summary>The keys. A point is listed whole, and its coordinates may be read and written too.</summary>
        public IReadOnlyDictionary<string, KeyInfo> Keys => keys ??= Catalog.Keys.Listed.ToDictionary(key => key.Name);

        /// <summary>The kinds of candidate that the game offers.</summary>
        public IReadOnlyDictionary<string, TargetInfo> Targets =>
            targets ??= Catalog.TargetNames.ToDictionary(name => name, Catalog.Target);

        /// <summary>The genes of each named genome.</summary>
        public IReadOnlyDictionary<string, IReadOnlyDictionary<string, double>> Genomes =>
            genomes ??= Catalog.GenomeNames.ToDictionary(name => name, name => Catalog.Genome(Catalog.GenesOf(name)!));

        internal BrainHandle Handle { get; }

        internal Catalog Catalog { get; }

        /// <summary>
        /// Checks and loads the bytes of a .tfb, which `tfaai build` writes. They may come from a mod.
        /// </summary>
        public static unsafe Brain Load(ReadOnlySpan<byte> bytes)
        {
            byte* error = stackalloc byte[Native.MessageSize];
            fixed (byte* start = &Memory.Start(bytes))
            {
                Errors.Check(
                    Native.tfaai_load_brain(start, (nuint)bytes.Length, null, out BrainHandle brain, error), error);
                return new Brain(brain, new Catalog(brain));
            }
        }

        /// <summary>Lets go of it. Worlds that run it go on, and its names can still be read.</summary>
        public void Dispose() => Handle.Dispose();

        /// <inheritdoc/>
        public override string ToString() => Catalog.FullName;

        internal static Brain Usable(Brain? brain, string argument) => Errors.NotNull(brain, argument).Handle.IsClosed
            ? throw new ObjectDisposedException(nameof(Brain), $"The brain '{brain}' has been disposed.")
            : brain!;
    }
}
