using System;
using System.Collections.Generic;
using System.Linq;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>Where a request stands.</summary>
    public enum RequestStatus
    {
        /// <summary>It was cancelled, or its tree has gone on after the answer.</summary>
        Closed,
        /// <summary>It waits for an answer.</summary>
        Open,
        /// <summary>The next step will see that it succeeded.</summary>
        Succeeded,
        /// <summary>The next step will see that it failed.</summary>
        Failed,
    }

    /// <summary>What an agent or a squad asks of the game. Keep a copy for as long as the action takes.</summary>
    public readonly unsafe struct Request : IEquatable<Request>
    {
        private const int InlineNumbers = 12;

        private readonly Mind? owner;
        private readonly Call? call;
        private readonly RawRequest raw;
        private readonly Numbers inline;
        private readonly double[]? overflow; // all its numbers, if they do not fit inline

        internal Request(Mind owner, Call call, in RawRequest raw, double* columns)
        {
            this.owner = owner;
            this.call = call;
            this.raw = raw;
            Numbers numbers = default;
            overflow = call.Width > InlineNumbers ? new double[call.Width] : null;
            fixed (double* spilled = overflow)
            {
                double* kept = overflow is null ? numbers.Items : spilled;
                for (int slot = 0; slot < call.Width; slot++)
                {
                    kept[slot] = columns[call.ColumnOf(slot)];
                }
            }
            inline = numbers;
        }

        /// <summary>Unique in one timeline.</summary>
        public long Id => raw.Id;

        /// <summary>The squad or agent that made it.</summary>
        public Mind Owner => owner ?? throw Unmade();

        /// <summary>What to do.</summary>
        public string Verb => (call ?? throw Unmade()).Verb;

        /// <summary>The names of its parameters, in the order that the verb declares them.</summary>
        public IReadOnlyList<string> Params => (call ?? throw Unmade()).Params;

        /// <summary>Where it stands now.</summary>
        public RequestStatus Status
        {
            get
            {
                using Turn turn = Owner.World.Enter();
                RawRequest request = raw;
                return Native.tfaai_outcome_of(turn.Core, &request);
            }
        }

        /// <summary>Whether it still waits for an answer.</summary>
        public bool IsOpen => Status == RequestStatus.Open;

        /// <summary>A parameter, as it was when the request was made.</summary>
        public Value this[string param]
        {
            get
            {
                Numbers numbers = inline;
                fixed (double* spilled = overflow)
                {
                    return (call ?? throw Unmade()).Read(param, overflow is null ? numbers.Items : spilled);
                }
            }
        }

        /// <summary>Whether both stand for one request.</summary>
        public static bool operator ==(Request left, Request right) => left.Equals(right);

        /// <summary>The opposite of ==.</summary>
        public static bool operator !=(Request left, Request right) => !left.Equals(right);

        /// <summary>The next step sees the answer. Returns false, and does nothing, if it is no longer open.</summary>
        public bool Succeed() => Answer(true);

        /// <summary>The next step sees the answer. Returns false, and does nothing, if it is no longer open.</summary>
        public bool Fail() => Answer(false);

        /// <inheritdoc/>
        public bool Equals(Request other) =>
            owner == other.owner && raw.Id == other.raw.Id && raw.Generation == other.raw.Generation;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Request other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString()
        {
            Request self = this;
            return call is null ? "" : $"{Verb}({string.Join(", ", Params.Select(name => $"{name}: {self[name]}"))})";
        }

        internal bool Answer(bool succeeded)
        {
            using Turn turn = Owner.World.Enter();
            RawRequest request = raw;
            return Native.tfaai_answer(turn.Core, &request, (byte)(succeeded ? 1 : 0)) != 0;
        }

        private static InvalidOperationException Unmade() =>
            new InvalidOperationException("This is a default Request, which no brain has made.");

        private struct Numbers
        {
            public fixed double Items[InlineNumbers];
        }
    }
}
