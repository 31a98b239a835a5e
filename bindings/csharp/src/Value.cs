using System;
using System.Globalization;
using System.Numerics;

namespace Tfaai
{
    /// <summary>What a <see cref="Value"/> holds.</summary>
    public enum ValueKind
    {
        /// <summary>No tag, or no target.</summary>
        None,
        /// <summary>A double.</summary>
        Number,
        /// <summary>A whole number, such as a candidate's id.</summary>
        Whole,
        /// <summary>True or false.</summary>
        Flag,
        /// <summary>A tag, or a parameter that is text.</summary>
        Text,
        /// <summary>Three coordinates.</summary>
        Point,
    }

    /// <summary>The value of a key or a parameter. To read it as what it is not throws InvalidCastException.</summary>
    public readonly struct Value : IEquatable<Value>
    {
        private readonly Point numbers;
        private readonly string? text; // also the digits of a whole number, which may be too long for a double

        private Value(ValueKind kind, Point numbers, string? text = null)
        {
            Kind = kind;
            this.numbers = numbers;
            this.text = text;
        }

        /// <summary>What it holds.</summary>
        public ValueKind Kind { get; }

        /// <summary>Whether it is no tag, or no target.</summary>
        public bool IsNone => Kind == ValueKind.None;

        /// <summary>A number, whole or not. A flag is 0 or 1.</summary>
        public double Number => IsNumeric ? numbers.X : throw Not("a number");

        /// <summary>A whole number, such as a candidate's id.</summary>
        public long Whole
        {
            get
            {
                if (Kind == ValueKind.Whole && text != null)
                {
                    return long.Parse(text, CultureInfo.InvariantCulture);
                }
                return Number == Math.Floor(Number) ? checked((long)Number) : throw Not("a whole number");
            }
        }

        /// <summary>A flag.</summary>
        public bool Flag => Kind == ValueKind.Flag ? numbers.X != 0 : throw Not("a flag");

        /// <summary>A text, or null for no tag.</summary>
        public string? Text => Kind == ValueKind.Text || IsNone ? text : throw Not("text");

        /// <summary>A point.</summary>
        public Point Point => Kind == ValueKind.Point ? numbers : throw Not("a point");

        internal bool IsNumeric => Kind == ValueKind.Number || Kind == ValueKind.Whole || Kind == ValueKind.Flag;

        /// <summary>A number.</summary>
        public static implicit operator Value(double number) => new Value(ValueKind.Number, new Point(number, 0));

        /// <summary>A flag.</summary>
        public static implicit operator Value(bool flag) => new Value(ValueKind.Flag, new Point(flag ? 1 : 0, 0));

        /// <summary>A tag.</summary>
        public static implicit operator Value(string? text) =>
            text is null ? default : new Value(ValueKind.Text, default, text);

        /// <summary>A point.</summary>
        public static implicit operator Value(Point point) => new Value(ValueKind.Point, point);

        /// <summary>A point.</summary>
        public static implicit operator Value(Vector3 point) => (Point)point;

        /// <summary>A point in the plane.</summary>
        public static implicit operator Value((double X, double Y) point) => (Point)point;

        /// <summary>A point in space.</summary>
        public static implicit operator Value((double X, double Y, double Z) point) => (Point)point;

        /// <summary>The same as <see cref="Number"/>.</summary>
        public static explicit operator double(Value value) => value.Number;

        /// <summary>The float nearest to <see cref="Number"/>.</summary>
        public static explicit operator float(Value value) => (float)value.Number;

        /// <summary>Numbers are equal whether or not they are marked as whole.</summary>
        public static bool operator ==(Value left, Value right) => left.Equals(right);

        /// <summary>The opposite of ==.</summary>
        public static bool operator !=(Value left, Value right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Value other) =>
            Family == other.Family && numbers == other.numbers && (Kind != ValueKind.Text || text == other.text);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Value other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() =>
            Kind == ValueKind.Text ? StringComparer.Ordinal.GetHashCode(text!) : numbers.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Kind switch
        {
            ValueKind.None => "none",
            ValueKind.Flag => Flag ? "true" : "false",
            ValueKind.Point => numbers.ToString(),
            _ => text ?? numbers.X.ToString("R", CultureInfo.InvariantCulture),
        };

        internal static Value OfWhole(double number, string? digits = null) =>
            new Value(ValueKind.Whole, new Point(number, 0), digits);

        private ValueKind Family => Kind == ValueKind.Whole ? ValueKind.Number : Kind;

        private InvalidCastException Not(string what) => new InvalidCastException($"The value '{this}' is not {what}.");
    }
}
