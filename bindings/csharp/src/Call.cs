using System;
using System.Collections.Generic;
using System.Linq;
using Tfaai.Interop;

namespace Tfaai
{
    /// <summary>One place in a brain that makes a request: its verb, and how to read its parameters.</summary>
    internal sealed unsafe class Call
    {
        private readonly List<Slot> slots = new List<Slot>();
        private readonly Catalog catalog;

        public Call(BrainHandle brain, Catalog catalog, in RawRequest request)
        {
            this.catalog = catalog;
            Verb = catalog.Verbs[request.Verb];
            for (RawParam* param; (param = Native.tfaai_describe_param(brain, request.Call, slots.Count)) != null;)
            {
                slots.Add(new Slot(catalog.Params[param->Param], *param));
            }
            var names = new List<string>();
            for (int at = 0; at < slots.Count; at += slots[at].Point is null ? 1 : 3)
            {
                slots[at].Point = PointAt(at);
                names.Add(slots[at].Point ?? slots[at].Name);
            }
            Params = names.AsReadOnly();
        }

        public string Verb { get; }

        public IReadOnlyList<string> Params { get; }

        /// <summary>How many numbers its parameters take.</summary>
        public int Width => slots.Count;

        /// <summary>The place among the brain's params of one of its numbers.</summary>
        public int ColumnOf(int slot) => slots[slot].Param.Param;

        public Value Read(string name, double* numbers)
        {
            for (int at = 0; at < slots.Count; at++)
            {
                if (slots[at].Point != null && slots[at].Point == name)
                {
                    return new Point(numbers[at], numbers[at + 1], numbers[at + 2]);
                }
                if (slots[at].Name == name)
                {
                    return Decode(slots[at], numbers + at);
                }
            }
            throw Errors.Unknown(name, $"a parameter of '{Verb}'", Params);
        }

        private Value Decode(Slot slot, double* number) => slot.Param.Type switch
        {
            ParamType.Whole => Value.OfWhole(*number, slot.Digits),
            ParamType.Flag => *number != 0,
            ParamType.Word => catalog.Words.AtOrNull((int)*number),
            ParamType.Key => catalog.Keys.Columns[slot.Param.Key].Decode(number),
            _ => (Value)(*number),
        };

        private string? PointAt(int at)
        {
            string x = slots[at].Name;
            string point = x.Substring(0, Math.Max(0, x.Length - 2));
            string[] coordinates = { point + ".x", point + ".y", point + ".z" };
            return slots.Skip(at).Take(3).Select(slot => slot.Name).SequenceEqual(coordinates) ? point : null;
        }

        private sealed class Slot
        {
            public Slot(string name, RawParam param)
            {
                Name = name;
                Param = param;
                Digits = Memory.Text(param.Digits) is { Length: > 0 } digits ? digits : null;
            }

            public string Name { get; }
            public RawParam Param { get; }
            public string? Digits { get; }

            /// <summary>The name of the point that begins here, if one does.</summary>
            public string? Point { get; set; }
        }
    }
}
