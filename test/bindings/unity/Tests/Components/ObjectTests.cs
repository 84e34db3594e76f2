#nullable enable
using System;
using UnityEngine;

namespace Arnet.Tests
{
    internal static class ObjectTests
    {
        public static void APrefabIsSpawnedMovedClaimedAndDestroyed()
        {
            using var stage = new Stage();
            NetworkedObject prefab = Stage.Prefab(ObjectTraits.OwnerWrites);
            prefab.transform.localScale = new Vector3(1, 2, 3);
            (SessionManager host, SessionManager guest) = stage.StartSession(prefab);
            NetworkedObject mine = guest.Spawn(prefab, new Vector3(1, 0, 2), Quaternion.identity, new byte[] { 4 });
            mine.Field<int>("hits").Value = 3;
            stage.Run();
            NetworkedObject theirs = Twin(host, mine);
            Expect.True(mine.IsOwner && !theirs.IsOwner && Engine.Find<NetworkedObject>().Count == 2);
            Expect.Equal("4 3 3", $"{theirs.GetPayload()[0]} {theirs.Field<int>("hits").Value} {theirs.transform.localScale.z}");
            Expect.Near(new Vec3(1, 0, -2), host.Node.Objects.Get(mine.Id).Pose.Position);

            mine.transform.position = new Vector3(1, 1, 2);
            stage.Run();
            Expect.Near(Where(mine), Where(theirs));
            mine.OwnerChanged += owner => stage.Log.Add($"owner {owner}");
            mine.Despawned += () => stage.Log.Add("despawned");
            theirs.Claim();
            theirs.GetComponent<NetworkedTransform>().Teleport(new Vector3(5, 0, 0), Quaternion.identity);
            stage.Run();
            Expect.Near(new Vec3(5, 0, 0), Where(mine));
            UnityEngine.Object.Destroy(theirs.gameObject);
            stage.Run();
            Expect.Log("owner 1; despawned", stage.Log);
            Expect.True(mine == null);
        }

        public static void ACorrectionMovesTheOwnersCopyAndNobodyElses()
        {
            using var stage = new Stage();
            (SessionManager host, SessionManager guest) = stage.StartSession(Stage.Prefab());
            guest.Node.Anchors.Seen(Anchors.Origin, new RigidPose(new Vec3(10, 0, 0)));
            NetworkedObject mine = guest.Spawn(guest.Prefabs[0], new Vector3(11, 0, 0), Quaternion.identity);
            stage.Run();
            guest.Node.Anchors.Seen(Anchors.Origin, new RigidPose(new Vec3(20, 0, 0), new Quat(0, 1, 0, 0)));
            stage.Run();
            Expect.Near(new Vec3(19, 0, 0), Where(mine));
            Expect.Near(new Vec3(1, 0, 0), Where(Twin(host, mine)));
        }

        public static void AnUnknownPrefabIsLeftOut()
        {
            using var stage = new Stage();
            (SessionManager host, SessionManager guest) = stage.StartSession(Stage.Prefab());
            guest.Node.Objects.Spawn(new SpawnOptions { Prefab = 0x80000000 });
            guest.Node.Objects.Despawn(guest.Node.Objects.Spawn(default));
            stage.Run();
            Expect.True(host.Node.Objects.Count == 1 && Engine.Find<NetworkedObject>().Count == 0);
            Expect.Throws<ArgumentException>(() => host.Spawn(Stage.Prefab(), default, Quaternion.identity));
        }

        public static void ASceneObjectIsOneObjectAndStaysDespawned()
        {
            using var stage = new Stage();
            (SessionManager host, SessionManager guest) = stage.StartSession();
            NetworkedObject atGuest = Door(guest);
            stage.Run();
            NetworkedObject atHost = Door(host);
            stage.Run();
            Expect.True(atHost.IsOwner && atGuest.Id == atHost.Id && atGuest.gameObject.activeSelf && host.Node.Objects.Count == 1);
            atHost.Despawn();
            SessionManager late = stage.AddManager("late");
            NetworkedObject atLate = Door(late);
            late.Join("anywhere", Stage.Code);
            stage.Run();
            Expect.True(!atGuest.gameObject.activeSelf && !atLate.gameObject.activeSelf);
            host.Node.EndSession();
            stage.Run();
            Expect.True(atGuest.gameObject.activeSelf && atLate.gameObject.activeSelf);
        }

        public static void ObjectsFollowTheHostsRole()
        {
            using var stage = new Stage();
            NetworkedObject prefab = Stage.Prefab(ObjectTraits.ForHost);
            (SessionManager host, SessionManager guest) = stage.StartSession(prefab);
            NetworkedObject first = host.Spawn(prefab, new Vector3(1, 0, 0), Quaternion.identity);
            stage.Run();
            NetworkedObject second = Twin(guest, first);
            second.OwnerChanged += owner => stage.Log.Add($"owner {owner}");
            host.Node.HandOver();
            stage.Run();
            Expect.Log("owner 2", stage.Log);
            second.transform.position += new Vector3(0, 2, 0);
            stage.Run();
            Expect.Near(new Vec3(1, 2, 0), Where(first));
        }

        public static void ASceneObjectOutlastsAHostThatNeverHeardOfIt()
        {
            using var stage = new Stage();
            (SessionManager host, SessionManager guest) = stage.StartSession();
            SessionManager other = stage.AddGuest("other");
            Stage.CutOff(host.Node);
            NetworkedObject door = Door(other);
            stage.Run(15);
            Expect.True(guest.Node.IsHost && door.IsSpawned && door.gameObject.activeSelf && guest.Node.Objects.Count == 1);
        }

        public static void AFrameMakesNoGarbage()
        {
            using var stage = new Stage();
            (SessionManager host, SessionManager guest) = stage.StartSession(Stage.Prefab());
            host.SharedCamera = host.transform;
            guest.gameObject.AddComponent<PeerAvatars>().Prefab = new GameObject();
            NetworkedObject ball = host.Spawn(host.Prefabs[0], default, Quaternion.identity);
            stage.EachFrame = () => ball.transform.position = host.transform.position += new Vector3(0.01f, 0, 0);
            Expect.NoGarbage(() => stage.Run());
            Expect.True(Where(Twin(guest, ball)).X > 0.8f);
        }

        private static Vec3 Where(NetworkedObject thing) => thing.transform.position.ToArnet();

        private static NetworkedObject Twin(SessionManager manager, NetworkedObject thing)
        {
            Expect.True(manager.TryGetObject(thing.Id, out NetworkedObject twin));
            return twin;
        }

        private static NetworkedObject Door(SessionManager manager)
        {
            NetworkedObject door = new GameObject().AddComponent<NetworkedObject>();
            (door.SceneKey, door.Manager) = ("door", manager);
            return door;
        }
    }
}
