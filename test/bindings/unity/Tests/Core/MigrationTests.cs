#nullable enable
using System;

namespace Arnet.Tests
{
    internal static class MigrationTests
    {
        public static void AHostHandsOverAndItsSuccessorEndsTheSession()
        {
            using var room = new Room();
            Node shy = room.Add(new NodeOptions { NeverSucceeds = true });
            room.Join(shy);
            Expect.Fails(ArnetError.NotPermitted, () => room.Host.HandOver(shy.SelfId));
            shy.HostChanged += change => room.Log.Add($"{change.FormerHost} to {change.Host} {change.Succession == Succession.Handover} {change.Epoch > 0}");
            shy.Left += why => room.Log.Add($"{why}");
            room.Host.Leave();
            room.Run();
            room.Guest.EndSession();
            room.Run();
            Expect.Log("1 to 2 True True; host_left", room.Log);
        }

        public static void GuestsElectAHostAndTheOldOneReturns()
        {
            using var room = new Room();
            Node other = room.Add("other");
            room.Join(other);
            other.PeerAway += (peer, why) => room.Log.Add($"{peer} silent {why == Presence.Silent}");
            other.PeerBack += peer => room.Log.Add($"{peer} back");
            other.HostChanged += change => room.Log.Add($"{change.Host} elected {change.Succession == Succession.Election}");
            other.Blobs.Lost += blob => room.Log.Add($"lost {blob == Blobs.IdOf("map")}");
            bool hadGap = false;
            other.Gap += peer => hadGap |= peer == 1;
            room.Host.Station!.SetLink(new SimulatedLink { BitsPerSecond = 200_000 });
            byte[] map = new byte[200_000];
            new Random(1).NextBytes(map);
            room.Host.Blobs.Put("map", map);
            room.Run();
            room.Host.Station.SetSide(1);
            NetworkedField<int> score = room.Host.Fields.Get<int>("", "score");
            score.Value = 7;
            room.Run(20);
            Expect.Log("1 silent True; 2 elected True; lost True", room.Log);
            Expect.True(hadGap);

            room.Host.WritesDiscarded += () => room.Log.Add("discarded");
            score.ValueChanged += (before, now) => room.Log.Add($"{before} to {now}");
            room.Host.Station.SetSide(0);
            room.Run(3);
            room.Log.Sort(StringComparer.Ordinal);
            Expect.Log("1 back; 7 to 0; discarded", room.Log);
            Expect.True(!score.HasValue && !room.Host.IsHost);
        }

        public static void WithNoGraceAPeerIsGoneAtTheTimeout()
        {
            using var room = new Room(isJoined: false);
            Node impatient = room.Add(new NodeOptions { Grace = NodeOptions.NoGrace });
            impatient.Host();
            room.Guest.Join(impatient.Station!.Address, impatient.Code);
            room.Run();
            Expect.Equal(2, impatient.PeerCount);
            room.Guest.Station!.SetSide(1);
            room.Run(11);
            Expect.Equal(1, impatient.PeerCount);
        }

        public static void AHostLimitsBansAndChangesTheCode()
        {
            using var room = new Room();
            room.Guest.Denied += (_, error) => room.Log.Add(error.Name());
            room.Guest.CodeChanged += room.Log.Add;
            room.Guest.Left += why => room.Log.Add($"{why}");
            room.Guest.Refused += why => room.Log.Add($"refused {why}");
            room.Host.SetLimits(new GuestLimits { Objects = 1, MessagesPerSecond = GuestLimits.Unlimited });
            room.Guest.Objects.Spawn(default);
            room.Guest.Objects.Spawn(default);
            room.Run();
            Expect.Equal(1u, room.Guest.GetLimits().Objects);
            room.Host.SetCode("new-er");
            room.Run();
            Identity stored = Identity.Parse(room.Guest.Identity.ToString());
            room.Host.Ban(stored);
            room.Run();
            room.Guest.Join(room.Host.Station!.Address, "NEWER");
            room.Run();
            Expect.Log("limit; NEWER; banned; refused banned", room.Log);
            room.Host.Unban(stored);
            room.Host.SetCode(Room.Code);
            room.Join(room.Guest);
            Expect.Throws<FormatException>(() => Identity.Parse("AAAA"));
        }
    }
}
