using System;
using System.Collections.Generic;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>
    /// Candidates for an offer, with their keys by name. Clear and fill one again, and it does not allocate.
    /// </summary>
    public sealed class Candidates
    {
        private readonly List<(int Place, string Key, Value Value)> entries = new List<(int, string, Value)>();
        private long[] ids = Array.Empty<long>();

        /// <summary>How many have been added.</summary>
        public int Count { get; private set; }

        internal ReadOnlySpan<long> Ids => new ReadOnlySpan<long>(ids, 0, Count);

        /// <summary>Empties it. To offer no candidates withdraws an offer.</summary>
        public Candidates Clear()
        {
            Count = 0;
            entries.Clear();
            return this;
        }

        /// <summary>
        /// Adds a candidate, whose keys have their defaults. Ids are the game's own, from 0 to below 2^53.
        /// </summary>
        public Candidates Add(long id)
        {
            if (id < 0)
            {
                throw Errors.Refused($"A candidate's id is 0 or more, not {id}.");
            }
            if (Count == ids.Length)
            {
                Array.Resize(ref ids, (2 * Count) + 4);
            }
            ids[Count++] = id;
            return this;
        }

        /// <summary>Gives a key of the candidate that was added last.</summary>
        public Candidates Set(string key, Value value)
        {
            if (Count == 0)
            {
                throw new InvalidOperationException("Add a candidate before setting its keys.");
            }
            entries.Add((Count - 1, Errors.NotNull(key, nameof(key)), value));
            return this;
        }

        /// <summary>The target's keys x the candidates, in a buffer that is kept between frames.</summary>
        internal ReadOnlySpan<double> Values(TargetInfo target, ref double[] buffer)
        {
            int size = checked(target.Columns.Length * Count);
            double[] values = Memory.Room(ref buffer, size);
            for (int row = 0; row < target.Columns.Length; row++)
            {
                Array.Fill(values, target.Columns[row].Initial, row * Count, Count);
            }
            foreach ((int place, string name, Value value) in entries)
            {
                (KeyInfo key, int row) = target.Find(name);
                for (int axis = 0; axis < key.Width; axis++)
                {
                    values[((row + axis) * Count) + place] = key.Encode(value, axis);
                }
            }
            return new ReadOnlySpan<double>(values, 0, size);
        }
    }
}
