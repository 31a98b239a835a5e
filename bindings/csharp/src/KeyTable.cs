using System;
using System.Collections.Generic;
using System.Linq;

namespace Tfaai
{
    /// <summary>
    /// The keys of a brain or of a world: by the core's numbers, and by name with the points among them.
    /// </summary>
    internal sealed class KeyTable
    {
        private readonly Dictionary<string, KeyInfo> byName = new Dictionary<string, KeyInfo>(StringComparer.Ordinal);
        private readonly string what;

        public KeyTable(KeyInfo[] columns, string what)
        {
            Columns = columns;
            this.what = what;
            foreach (KeyInfo key in columns)
            {
                byName[key.Name] = key;
                if (PointBegunBy(key) is string point)
                {
                    byName[point] = new KeyInfo(point, key);
                }
            }
        }

        public KeyInfo[] Columns { get; }

        /// <summary>Points, but not their coordinates.</summary>
        public IEnumerable<KeyInfo> Listed => byName.Values.Where(key => key.Type != KeyType.Coordinate);

        public KeyInfo this[string name] => name != null && byName.TryGetValue(name, out KeyInfo key)
            ? key
            : throw Errors.Unknown(name, what, Listed.Select(known => known.Name));

        private string? PointBegunBy(KeyInfo key)
        {
            if (key.Type != KeyType.Coordinate || !key.Name.EndsWith(".x", StringComparison.Ordinal))
            {
                return null;
            }
            return key.Number + 2 < Columns.Length ? key.Name.Substring(0, key.Name.Length - 2) : null;
        }
    }
}
