using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>What a loss befell.</summary>
    public enum LossKind
    {
        /// <summary>The edit has no state of that name.</summary>
        State,
        /// <summary>The edit has no key of that name.</summary>
        Key,
        /// <summary>The edit has no role of that name.</summary>
        Role,
        /// <summary>The edit has no target of that name.</summary>
        Target,
        /// <summary>The edit has no difficulty of that name.</summary>
        Difficulty,
        /// <summary>The edit has no gene of that name.</summary>
        Gene,
        /// <summary>A key's values were reset or clamped.</summary>
        Values,
        /// <summary>The memory of a since().</summary>
        Memory,
        /// <summary>Candidates past a target's new max.</summary>
        Candidates,
        /// <summary>An event that was waiting.</summary>
        Event,
        /// <summary>A state that is still there was left, or forgotten by its level's history.</summary>
        Place,
        /// <summary>A state's tree starts again.</summary>
        Tree,
        /// <summary>A request that a state made on its entry or exit was cancelled.</summary>
        Request,
        /// <summary>A state's cooldown, or its delayed edge.</summary>
        Timer,
        /// <summary>A patched brain fitted nothing in the save.</summary>
        Patch,
    }

    /// <summary>Something that a reload, or opening a save with a patched brain, dropped or restarted.</summary>
    public sealed class Loss
    {
        internal Loss(in RawLoss raw)
        {
            Kind = raw.Kind;
            Scope = raw.Scope;
            Members = raw.Members;
            Brain = Memory.Text(raw.Brain);
            Name = Memory.Text(raw.Name);
            Message = Memory.Text(raw.Message);
        }

        /// <summary>What was lost.</summary>
        public LossKind Kind { get; }

        /// <summary>Whether it befell squads or agents.</summary>
        public Scope Scope { get; }

        /// <summary>How many of them.</summary>
        public int Members { get; }

        /// <summary>The name of the brain.</summary>
        public string Brain { get; }

        /// <summary>The name that the state, key or other thing had in the old brain.</summary>
        public string Name { get; }

        /// <summary>A sentence for a log.</summary>
        public string Message { get; }

        /// <inheritdoc/>
        public override string ToString() => Message;
    }
}
