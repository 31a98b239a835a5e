using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Tfaai.Unity;
using Tfaai.Unity.Editor;
using TfaaiSamples;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using static TfaaiTests.Expect;

namespace TfaaiTests
{
    /// <summary>
    /// Plays Unity's part: it sets serialised fields, and calls the methods that Unity finds by name.
    /// </summary>
    internal static class UnityChecks
    {
        private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Static | BindingFlags.NonPublic;

        public static void TheSamplesWolvesHuntAsAPackAndLeaveWithTheirComponents()
        {
            var world = new TfaaiWorld();
            Set(world, "replay", PathOf("unity.replay"));
            BrainAsset brain = Import("wolf");
            Wolf near = Spawn(world, brain, 4), far = Spawn(world, brain, 50);
            Frames(world, 40);
            Same(("hunt", "rest"), (near.Agent.Tactic, far.Agent.Tactic));
            Same(near.Agent.Squad, far.Agent.Squad);
            True(near.transform.position.x <= 1 && far.transform.position.x == 50);
            Logged("at 4 hunts. hunt, at 4 bites.", Debug.StandInLog.Select(line => line.Split(':')[0]).ToList());
            Tell(near, "OnDisable");
            Listed("Agent 1", far.Agent.Squad.Agents);
            Tell(near, "OnEnable");
            Frames(world, 1);
            Same((2, "hunt"), (near.Agent.Id, near.Agent.Tactic));
            Tell(world, "OnDestroy"); // a scene is taken down in any order
            Tell(near, "OnDisable");
            True(!far.Agent.Exists);
        }

        public static void AnImportReloadsThePlayingWorldsUnlessItIsDamaged()
        {
            var world = new TfaaiWorld();
            BrainAsset brain = Import("wolf");
            Wolf wolf = Spawn(world, brain, 15);
            Frames(world, 2);
            Import("damaged");
            Same(2, Debug.StandInLog.Count(line => line.StartsWith("Error: ")));
            Frames(world, 2);
            Same(6, wolf.Agent.Requests[0]["speed"].Number);
            Import("fast-wolf");
            Frames(world, 2);
            Same(9, wolf.Agent.Requests[0]["speed"].Number);
            Same(wolf.Agent.Brain, world.BrainOf(brain));
            Tell(world, "OnDestroy");
        }

        public static void AnAgentThatCannotBeSpawnedSaysWhyAndLeavesNothing()
        {
            var world = new TfaaiWorld();
            Throws<InvalidOperationException>("needs a brain", () => Spawn(world, null, 0));
            Refused("Nothing handles", () => Spawn(world, BrainAsset.Create(BytesOf("guard")), 0));
            Same(0, world.World.Squads.Sum(squad => squad.Agents.Count));
            Tell(world, "OnDestroy");
        }

        /// <summary>Imports a brain as one asset, which keeps its identity as it does in Unity.</summary>
        private static BrainAsset Import(string brain)
        {
            Debug.StandInLog.Clear();
            var context = new AssetImportContext { assetPath = PathOf("asset.tfb") };
            File.WriteAllBytes(context.assetPath, BytesOf(brain));
            new BrainImporter().OnImportAsset(context);
            AssetDatabase.StandInAssets.TryAdd(context.assetPath, context.mainObject);
            BrainAsset asset = AssetDatabase.LoadAssetAtPath<BrainAsset>(context.assetPath);
            Set(asset, "bytes", Field(asset, "bytes").GetValue(context.mainObject));
            string[] imported = { context.assetPath, "Wolf.cs" };
            Tell(new BrainReloader(), "OnPostprocessAllAssets", imported, null, null, null);
            return asset;
        }

        private static Wolf Spawn(TfaaiWorld world, BrainAsset brain, float x)
        {
            var wolf = new Wolf { name = $"at {x}", StandInParent = world };
            wolf.transform.position = new Vector3(x, 0, 0);
            Set(wolf, "brain", brain);
            Set(wolf, "squad", "pack");
            Set(wolf, "genome", "");
            Set(wolf, "prey", new Transform());
            Tell(wolf, "OnEnable");
            return wolf;
        }

        private static void Frames(TfaaiWorld world, int count)
        {
            for (int frame = 0; frame < count; frame++)
            {
                Tell(world, "FixedUpdate");
            }
        }

        private static FieldInfo Field(object thing, string name) =>
            thing.GetType().GetField(name, Any) ?? thing.GetType().BaseType.GetField(name, Any);

        private static void Set(object thing, string name, object value)
        {
            True(Field(thing, name).IsDefined(typeof(SerializeField)));
            Field(thing, name).SetValue(thing, value);
        }

        private static void Tell(object thing, string message, params object[] arguments)
        {
            try
            {
                thing.GetType().GetMethod(message, Any).Invoke(thing, arguments);
            }
            catch (TargetInvocationException error)
            {
                throw error.InnerException;
            }
        }
    }
}
