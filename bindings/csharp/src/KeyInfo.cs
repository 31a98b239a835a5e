using System;
using System.Collections.Generic;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>What a key holds.</summary>
    public enum KeyType
    {
        /// <summary>From 0 to 1.</summary>
        Score,
        /// <summary>A number, which is clamped to the key's range.</summary>
        Number,
        /// <summary>True or false.</summary>
        Flag,
        /// <summary>One of the key's values.</summary>
        Tag,
        /// <summary>Seconds on the world's clock.</summary>
        Time,
        /// <summary>The id of the chosen candidate.</summary>
        Target,
        /// <summary>One of a point's three numbers.</summary>
        Coordinate,
        /// <summary>Three coordinates.</summary>
        Point,
    }

    /// <summary>Whom a key belongs to, or what a member is.</summary>
    public enum Scope
    {
        /// <summary>The whole world.</summary>
        World,
        /// <summary>A squad.</summary>
        Squad,
        /// <summary>An agent.</summary>
        Agent,
        /// <summary>A crowd. No key has this scope.</summary>
        Crowd,
    }

    /// <summary>Who writes a key.</summary>
    public enum Writer
    {
        /// <summary>The game.</summary>
        Host,
        /// <summary>The core.</summary>
        Runtime,
        /// <summary>The difficulty profile.</summary>
        Profile,
        /// <summary>The brain, and the game too.</summary>
        Brain,
    }

    /// <summary>A key of a brain.</summary>
    public sealed class KeyInfo
    {
        private readonly string[] values;

        internal unsafe KeyInfo(RawKey* key, int number)
        {
            Name = Memory.Text(key->Name);
            Type = key->Type;
            Scope = key->Scope;
            Writer = key->Writer;
            Number = number;
            values = Memory.Texts(key->Values, key->ValueCount);
            Values = Array.AsReadOnly(values);
            Initial = key->Initial;
        }

        /// <summary>The point of which this is the first coordinate.</summary>
        internal KeyInfo(string name, KeyInfo x)
        {
            Name = name;
            Type = KeyType.Point;
            Scope = x.Scope;
            Writer = x.Writer;
            Number = x.Number;
            values = x.values;
            Values = x.Values;
        }

        /// <summary>As in the brain.</summary>
        public string Name { get; }

        /// <summary>What it holds.</summary>
        public KeyType Type { get; }

        /// <summary>Whom it belongs to.</summary>
        public Scope Scope { get; }

        /// <summary>Who writes it.</summary>
        public Writer Writer { get; }

        /// <summary>The values of a tag. In an array, a tag is its place here.</summary>
        public IReadOnlyList<string> Values { get; }

        /// <summary>The core's number for it, or for a point's first coordinate.</summary>
        internal int Number { get; }

        /// <summary>How many of the core's keys it stands for.</summary>
        internal int Width => Type == KeyType.Point ? 3 : 1;

        internal double Initial { get; }

        /// <summary>The double for one of its columns. Whether that fits the key is for the core to say.</summary>
        internal double Encode(in Value value, int axis = 0)
        {
            if (Type == KeyType.Point)
            {
                Point point = value.Kind == ValueKind.Point ? value.Point : throw Refusal(value, "a point.");
                return axis == 0 ? point.X : axis == 1 ? point.Y : point.Z;
            }
            if (Type == KeyType.Tag)
            {
                int place = value.Kind == ValueKind.Text ? Array.IndexOf(values, value.Text) : Native.None;
                return place >= 0
                    ? place
                    : throw Refusal(value, $"one of its values. {Errors.Suggest(value.ToString(), values)}");
            }
            return value.IsNumeric
                ? value.Number
                : throw Refusal(value, Type == KeyType.Flag ? "true or false." : "a number.");
        }

        internal unsafe Value Decode(double* stored) => Type switch
        {
            KeyType.Point => new Point(stored[0], stored[1], stored[2]),
            KeyType.Flag => *stored != 0,
            KeyType.Tag => *stored >= 0 && *stored < values.Length ? values[(int)*stored] : default(Value),
            KeyType.Target => *stored >= 0 ? Value.OfWhole(*stored) : default,
            _ => (Value)(*stored),
        };

        private TfaaiException Refusal(Value value, string wanted) =>
            Errors.Refused($"'{Name}' cannot be '{value}': it takes {wanted}");
    }
}
