using UnityEngine;

namespace Tfaai.Unity
{
    /// <summary>Between Unity's vectors and tfaai's points, axis for axis.</summary>
    public static class Points
    {
        /// <summary>The same point, exactly.</summary>
        public static Point ToPoint(this Vector3 vector) => new Point(vector.x, vector.y, vector.z);

        /// <summary>The nearest vector of floats.</summary>
        public static Vector3 ToVector3(this Point point) =>
            new Vector3((float)point.X, (float)point.Y, (float)point.Z);
    }
}
