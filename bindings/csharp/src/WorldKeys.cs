using System;
using System.Collections.Generic;
using System.Text;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>The keys of world scope, which its brains share by name.</summary>
    internal sealed unsafe class WorldKeys
    {
        private readonly Dictionary<KeyInfo, byte[][]> columnNames = new Dictionary<KeyInfo, byte[][]>();
        private KeyTable? table;

        /// <summary>Call this when a brain may have come in, and so declared keys.</summary>
        public void Forget()
        {
            table = null;
            columnNames.Clear();
        }

        public Value Get(Turn turn, string name)
        {
            KeyInfo key = Find(turn, name);
            double* stored = stackalloc double[3];
            Read(turn, key, stored);
            return key.Decode(stored);
        }

        /// <summary>Writes all of a point, or none.</summary>
        public void Set(Turn turn, string name, in Value value)
        {
            KeyInfo key = Find(turn, name);
            double* before = stackalloc double[3];
            Read(turn, key, before);
            int axis = 0;
            try
            {
                for (; axis < key.Width; axis++)
                {
                    Write(turn, key, axis, key.Encode(value, axis));
                }
            }
            catch (TfaaiException)
            {
                while (axis-- > 0)
                {
                    Write(turn, key, axis, before[axis]);
                }
                throw;
            }
        }

        private static KeyTable List(Turn turn)
        {
            var keys = new List<KeyInfo>();
            for (RawKey* key; (key = Native.tfaai_describe_world_key(turn.Core, keys.Count)) != null;)
            {
                keys.Add(new KeyInfo(key, keys.Count));
            }
            return new KeyTable(keys.ToArray(), "a world key of any brain in this world");
        }

        private static byte[][] NamesOf(KeyInfo key) => Array.ConvertAll(
            key.Width == 1 ? new[] { key.Name } : new[] { key.Name + ".x", key.Name + ".y", key.Name + ".z" },
            name => Encoding.UTF8.GetBytes(name + "\0"));

        private KeyInfo Find(Turn turn, string name)
        {
            KeyInfo key = (table ??= List(turn))[name];
            if (!columnNames.ContainsKey(key))
            {
                columnNames[key] = NamesOf(key);
            }
            return key;
        }

        private void Read(Turn turn, KeyInfo key, double* stored)
        {
            for (int axis = 0; axis < key.Width; axis++)
            {
                fixed (byte* name = columnNames[key][axis])
                {
                    turn.Check(Native.tfaai_get_world_key(turn.Core, (IntPtr)name, stored + axis));
                }
            }
        }

        private void Write(Turn turn, KeyInfo key, int axis, double value)
        {
            fixed (byte* name = columnNames[key][axis])
            {
                turn.Check(Native.tfaai_set_world_key(turn.Core, (IntPtr)name, value));
            }
        }
    }
}
