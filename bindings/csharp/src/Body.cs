using System.Runtime.InteropServices;

namespace Tfaai
{
    /// <summary>
    /// Where someone is, for those who watch a replay: in the map's units with y downward, and in radians.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Body
    {
        private readonly float id, x, y, facing, fov, sight, hp, team, target, alive;

        /// <summary>All numbers must be finite.</summary>
        /// <param name="id">An agent's id, or -2 and below for anything else.</param>
        /// <param name="x">Rightward.</param>
        /// <param name="y">Downward.</param>
        /// <param name="facing">The way that it looks.</param>
        /// <param name="fov">The width of its view.</param>
        /// <param name="sight">How far it sees.</param>
        /// <param name="hp">From 0 to 1.</param>
        /// <param name="team">A place among the map's teams.</param>
        /// <param name="target">Another body's id, or -1.</param>
        /// <param name="alive">Whether it lives.</param>
        public Body(
            int id, float x, float y, float facing = 0, float fov = 0, float sight = 0, float hp = 1, int team = 0,
            int target = -1, bool alive = true)
        {
            this.id = id;
            this.x = x;
            this.y = y;
            this.facing = facing;
            this.fov = fov;
            this.sight = sight;
            this.hp = hp;
            this.team = team;
            this.target = target;
            this.alive = alive ? 1 : 0;
        }
    }
}
