#nullable enable
using System;

namespace Arnet.Tests
{
    internal static class SessionTests
    {
        public static void TheHostDecidesWhoEntersAndStays()
        {
            using var room = new Room(new HostOptions { Code = Room.Code, ApproveJoins = true }, isJoined: false);
            room.Host.JoinRequested += request =>
            {
                if (request.Data.IsEmpty)
                {
                    room.Host.Refuse(request.Peer, 5, "no ticket é");
                }
                else
                {
                    room.Host.Admit(request.Peer, Rights.SendToHost);
                }
            };
            room.Host.PeerLeft += left => room.Log.Add($"{left.Peer.Name} {left.Reason.Name()} {left.AppReason}");
            room.Guest.Refused += why => room.Log.Add($"{why.AppReason} {why}");
            room.Guest.Left += why => room.Log.Add($"{why}");
            room.Guest.Joined += () => room.Log.Add("in");
            room.Guest.RightsChanged += (_, rights) => room.Log.Add($"{rights == Rights.All}");

            room.Guest.Join(room.Host.Station!.Address, Room.Code);
            room.Run();
            room.Guest.Join(room.Host.Station.Address, Room.Code, new JoinOptions { Data = new byte[] { 1 } });
            room.Run();
            Expect.Log("5 denied: no ticket é; in", room.Log);
            Expect.Fails(ArnetError.NotPermitted, () => room.Guest.Strokes.Begin());
            room.Host.SetRights(room.Guest.SelfId, Rights.All);
            room.Run();
            room.Host.Kick(room.Guest.SelfId, 9, "bye");
            room.Run();
            room.Host.SetClosed(true);
            room.Guest.Join(room.Host.Station.Address, Room.Code);
            room.Run();
            Expect.Log("True; guest 🐉 kicked 9; kicked: bye; 0 closed", room.Log);
        }

        public static void PeersAndTheClockAreDescribed()
        {
            using var room = new Room();
            room.Guest.Station!.SetLink(new SimulatedLink { Delay = TimeSpan.FromMilliseconds(20) });
            room.Run(20);
            PeerInfo guest = room.Host.GetPeer(room.Guest.SelfId);
            Expect.Equal("guest 🐉 sim", $"{guest.Name} {guest.Transport}");
            Expect.Equal(room.Guest.Identity, guest.Identity);
            Expect.True(guest.RoundTrip.TotalMilliseconds is > 25 and < 50);
            Expect.True(room.Host.IsHost && !room.Guest.IsHost && !room.Host.TryGetPeer(99, out _));
            Expect.Equal(Room.Code, room.Guest.Code);
            Expect.Equal(ClockState.Stable, room.Guest.GetClock().State);
            Expect.True((room.Guest.SessionTime - room.Host.SessionTime).Duration() < TimeSpan.FromMilliseconds(5));
        }

        public static void MessagesReachTheHandlersOfTheirType()
        {
            using var room = new Room();
            void OnSeven(Message message) => room.Log.Add($"seven {message.Text} on {message.Channel}");
            room.Host.Messages.Subscribe(7, OnSeven);
            // It shares its low bits with 7.
            room.Host.Messages.Subscribe(263, _ => room.Log.Add("large"));
            room.Host.Messages.Received += message => room.Log.Add($"any {message.Type}");
            room.Guest.Messages.Send(new[] { room.Host.SelfId }, 7, new[] { (byte)'a' }, new SendOptions { Channel = 3 });
            room.Run();
            room.Host.Messages.Unsubscribe(7, OnSeven);
            room.Guest.Messages.Send(Recipients.Host, 7, default);
            room.Guest.Messages.Send(Recipients.Host, 263, default);
            room.Run();
            Expect.Log("seven a on 3; any 7; any 7; large; any 263", room.Log);
            Expect.Equal(ArnetError.NotFound, room.Guest.Messages.TrySend(99, 1, default));
            Expect.Fails(ArnetError.TooLarge, () => room.Guest.Messages.Send(Recipients.Host, 1, new byte[9000], Delivery.UnreliableOrdered));
        }

        public static void ATransferHasProgressAndCanBeCancelled()
        {
            using var room = new Room();
            room.Guest.Station!.SetLink(new SimulatedLink { BitsPerSecond = 1_000_000 });
            int sent = 0, received = 0;
            room.Guest.Messages.SendProgress += progress => sent = progress.Done;
            room.Host.Messages.ReceiveProgress += progress => received = progress.Total;
            room.Host.Messages.Cancelled += progress => room.Log.Add($"cancelled {progress.Type}");
            room.Guest.Messages.SetChannelPriority(SendOptions.BulkChannel, -2);
            var options = new SendOptions { Channel = SendOptions.BulkChannel, Uncompressed = true };
            ulong transfer = room.Guest.Messages.Send(Recipients.Host, 4, new byte[1_000_000], options);
            room.Run(1);
            Expect.True(sent > 0 && received == 1_000_000 && room.Guest.Messages.Cancel(transfer));
            room.Run(2);
            Expect.Log("cancelled 4", room.Log);
            Expect.True(!room.Guest.Messages.Cancel(transfer));
        }

        public static void AQueueReleasesAtItsRate()
        {
            using var room = new Room();
            using CommandQueue queue = room.Guest.Messages.CreateQueue(new QueueOptions { Commands = 2, Frames = 1 });
            for (int i = 0; i < 9; i++)
            {
                queue.Push(1, default);
            }
            room.Guest.EndFrame();
            Expect.Equal(7, queue.Depth);
            queue.SetRate(3, 1);
            room.Guest.EndFrame();
            Expect.Equal(4, queue.Depth);
            queue.Flush();
            Expect.Equal(0, queue.Depth);
        }

        public static void BitsComeBackAlsoFromABufferThatMoved()
        {
            var writer = new BitPacker(new byte[16]);
            writer.WriteBool(true);
            writer.WriteSigned(-3, 4);
            GC.Collect();
            writer.WriteVarint(300);
            writer.WriteSignedVarint(-64);
            writer.WriteQuantized(10, -10, 10, 9);
            writer.WriteBytes(new byte[] { 5 });
            var reader = new BitUnpacker(writer.Written);
            Expect.Equal("True -3 300", $"{reader.ReadBool()} {reader.ReadSigned(4)} {reader.ReadVarint()}");
            GC.Collect();
            Expect.Equal("-64 10", $"{reader.ReadSignedVarint()} {reader.ReadQuantized(-10, 10, 9)}");
            Span<byte> last = stackalloc byte[1];
            reader.ReadBytes(last);
            Expect.True(last[0] == 5 && reader.RemainingBits == 2 && reader.Error == ArnetError.None);
            Expect.True(reader.ReadBits(3) == 0 && reader.Error == ArnetError.OutOfBounds);
            Expect.Fails(ArnetError.InvalidArgument, () =>
            {
                var tooSmall = new BitPacker(new byte[1]);
                tooSmall.WriteBits(4, 2);
                _ = tooSmall.Written;
            });
        }
    }
}
