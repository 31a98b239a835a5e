using System;
using System.Numerics;

namespace Tfaai
{
    /// <summary>Three coordinates, as doubles. A tuple of two or three numbers converts to one.</summary>
    public readonly struct Point : IEquatable<Point>
    {
        /// <summary>A point in space, or in the plane.</summary>
        public Point(double x, double y, double z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <summary>The first coordinate.</summary>
        public double X { get; }

        /// <summary>The second coordinate.</summary>
        public double Y { get; }

        /// <summary>The third coordinate.</summary>
        public double Z { get; }

        /// <summary>A point in the plane.</summary>
        public static implicit operator Point((double X, double Y) point) => new Point(point.X, point.Y);

        /// <summary>A point in space.</summary>
        public static implicit operator Point((double X, double Y, double Z) point) =>
            new Point(point.X, point.Y, point.Z);

        /// <summary>The same point, exactly.</summary>
        public static implicit operator Point(Vector3 point) => new Point(point.X, point.Y, point.Z);

        /// <summary>The nearest point of floats.</summary>
        public static explicit operator Vector3(Point point) =>
            new Vector3((float)point.X, (float)point.Y, (float)point.Z);

        /// <summary>Whether all coordinates are equal.</summary>
        public static bool operator ==(Point left, Point right) => left.Equals(right);

        /// <summary>Whether any coordinate differs.</summary>
        public static bool operator !=(Point left, Point right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Point other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (X, Y, Z).GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X:R}, {Y:R}, {Z:R})");
    }
}
