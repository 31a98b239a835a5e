using System;
using System.Collections.Generic;
using System.Linq;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>A kind of candidate that the game offers.</summary>
    public sealed class TargetInfo
    {
        private readonly Dictionary<string, (KeyInfo Key, int Row)> rows =
            new Dictionary<string, (KeyInfo, int)>(StringComparer.Ordinal);
        private readonly string name;

        internal unsafe TargetInfo(string name, int number, RawTarget* target, KeyTable keys)
        {
            this.name = name;
            Number = number;
            Max = target->Most;
            Columns = new KeyInfo[target->KeyCount];
            for (int row = 0; row < Columns.Length; row++)
            {
                Columns[row] = keys.Columns[target->Keys[row]];
                rows[Columns[row].Name] = (Columns[row], row);
            }
            foreach (KeyInfo point in keys.Listed.Where(key => key.Type == KeyType.Point))
            {
                if (rows.TryGetValue(point.Name + ".x", out (KeyInfo Key, int Row) x) && x.Row + 2 < Columns.Length)
                {
                    rows[point.Name] = (point, x.Row);
                }
            }
            Keys = Array.AsReadOnly(Array.ConvertAll(Columns, key => key.Name));
        }

        /// <summary>The most candidates that one agent may be offered.</summary>
        public int Max { get; }

        /// <summary>A candidate's keys, in the order that arrays take them. A point is its three coordinates.</summary>
        public IReadOnlyList<string> Keys { get; }

        internal int Number { get; }

        internal KeyInfo[] Columns { get; }

        internal (KeyInfo Key, int Row) Find(string key) => rows.TryGetValue(key, out (KeyInfo, int) found)
            ? found
            : throw Errors.Unknown(key, $"a key of '{name}'", rows.Keys);
    }
}
