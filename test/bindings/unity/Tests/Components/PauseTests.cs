#nullable enable
using System;
using UnityEngine;

namespace Arnet.Tests
{
    /// <summary>The manager, as phones are locked and lost.</summary>
    internal static class PauseTests
    {
        public static void AHostHandsOverBeforeItsAppIsPaused()
        {
            using var stage = new Stage();
            (SessionManager host, SessionManager guest) = stage.StartSession();
            uint id = host.Node.SelfId;
            host.Node.Messages.Received += message => stage.Log.Add($"got {message.Type}");
            stage.Pause(host, 1, () =>
            {
                Expect.True(guest.Node.IsHost && guest.HostPort == 7777);
                Expect.Equal(Presence.Suspended, guest.Node.GetPeer(id).Presence);
                guest.Node.Messages.Send(id, 5, default);
                stage.Run(30);
            });
            stage.Run(3);
            Expect.Log("got 5", stage.Log);
            Expect.True(host.Node.SelfId == id && guest.Node.GetPeer(id).Presence == Presence.Here);
        }

        public static void AHostMayKeepItsRoleOrSayNothing()
        {
            foreach ((PauseAction action, Presence seen) in new[] { (PauseAction.SuspendAndKeepHosting, Presence.Suspended), (PauseAction.Nothing, Presence.Here) })
            {
                using var stage = new Stage();
                (SessionManager host, SessionManager guest) = stage.StartSession();
                host.OnPause = action;
                stage.Pause(host, 1, () => Expect.Equal(seen, guest.Node.GetPeer(guest.Node.HostId).Presence));
                stage.Run();
                Expect.True(host.Node.IsHost && guest.Node.GetPeer(guest.Node.HostId).Presence == Presence.Here);
            }
        }

        public static void APauseIsHeldUpOnlyBriefly()
        {
            using var stage = new Stage();
            (SessionManager host, SessionManager guest) = stage.StartSession();
            TimeSpan start = stage.Network.Now;
            stage.Pause(guest, 0);
            Expect.True(stage.Network.Now - start < TimeSpan.FromSeconds(0.2));
            stage.Run();

            Stage.CutOff(host.Node);
            host.Node.Messages.Send(Recipients.Others, 1, default);
            host.Leave();
            start = stage.Network.Now;
            stage.Pause(host, 0);
            Expect.True((stage.Network.Now - start).TotalSeconds is > 3 and < 4);
        }

        public static void AHandlerMayDisableTheManagerAsItIsPaused()
        {
            using var stage = new Stage();
            (SessionManager host, SessionManager guest) = stage.StartSession();
            Stage.PhoneOf(guest).TakenPort = 7777;
            host.Node.HostChanged += _ => host.enabled = false;
            stage.Pause(host, 15);
            Expect.Log("host out left", stage.Log);
            Expect.True(guest.Node.IsHost && guest.HostPort == 50000);
        }

        public static void AGuestRejoinsOnlyPastTheGraceAndNotAfterAKick()
        {
            using var stage = new Stage();
            (SessionManager host, SessionManager guest) = stage.StartSession();
            host.Node.SetCode("NEWER1");
            stage.Run();
            stage.Pause(guest, 60);
            stage.Run(3);
            Expect.Log("", stage.Log);
            stage.Pause(guest, 80);
            stage.Run(3);
            Expect.Log("guest out timeout; guest in", stage.Log);
            stage.Pause(guest, 2, () => host.Node.Kick(guest.Node.SelfId));
            stage.Run(15);
            Expect.Log("guest out kicked", stage.Log);
        }

        public static void TheOneGuestTakesOverOnlyIfToldTo()
        {
            foreach (bool takesOver in new[] { true, false })
            {
                using var stage = new Stage();
                (SessionManager host, SessionManager guest) = stage.StartSession();
                (host.OnPause, guest.TakeOverWhenAlone) = (PauseAction.Nothing, takesOver);
                stage.Pause(host, 12);
                stage.Run(3);
                Expect.True(guest.Node.IsHost == takesOver && host.Node.HostId == guest.Node.HostId);
                Expect.Log("", stage.Log);
            }
        }

        public static void AnAvatarGoesWhileItsPeerIsAway()
        {
            using var stage = new Stage();
            (SessionManager host, SessionManager guest) = stage.StartSession();
            GameObject? avatar = null;
            PeerAvatars avatars = host.gameObject.AddComponent<PeerAvatars>();
            avatars.Prefab = new GameObject();
            avatars.AvatarCreated += (_, made) => avatar = made;
            guest.SharedCamera = guest.transform;
            stage.Run();
            Expect.True(avatar != null);
            stage.Pause(guest, 1, () => Expect.True(avatar == null && PeerTable.Describe(host.Node).Contains("guest: away")));
            stage.Run();
            Expect.True(avatar != null);
        }

        public static void AGuestRejoinsAHostThatRestarted()
        {
            using var stage = new Stage();
            var options = new HostOptions { Code = Stage.Code, NoMigration = true };
            SessionManager host = stage.AddManager("host");
            host.Host(options);
            stage.Log.Clear();
            SessionManager guest = stage.AddGuest("guest", Stage.Prefab());
            NetworkedObject mine = guest.Spawn(guest.Prefabs[0], default, Quaternion.identity);
            guest.Rejoined += () => stage.Log.Add($"again, with it spawned: {mine.IsSpawned}");
            stage.Run();
            stage.Restart(host.Node, options);
            stage.Log.Clear();
            stage.Run(15);
            Expect.Log("host in; again, with it spawned: False", stage.Log);
            Expect.Equal(2, host.Node.PeerCount);
        }
    }
}
