#nullable enable
using System;
using Unity.Netcode;
using UnityEngine;

namespace Arnet.Tests
{
    /// <summary>The adapter is called as Netcode calls a transport.</summary>
    internal static class NetcodeTests
    {
        public static void NetcodeConnectsSendsAndDisconnects()
        {
            using var stage = new Stage();
            ArnetNetcodeTransport server = Netcode(stage, "server"), client = Netcode(stage, "client");
            Expect.True(server.StartServer() && client.StartClient());
            client.Node!.Station!.SetLink(new SimulatedLink { Delay = TimeSpan.FromMilliseconds(20) });
            stage.Run();
            client.Send(client.ServerClientId, new ArraySegment<byte>(new byte[] { 9, 1, 2 }, 1, 2), NetworkDelivery.UnreliableSequenced);
            stage.Run();
            server.Send(2, new byte[100_000], NetworkDelivery.ReliableFragmentedSequenced);
            stage.Run(5);
            Expect.Log("server Connect 2 0; client Connect 0 0; server Data 2 2; client Data 0 100000", stage.Log);
            Expect.True(client.GetCurrentRtt(client.ServerClientId) is > 20 and < 60 && server.GetCurrentRtt(2) is > 20 and < 60);

            // Netcode sends the reason for a disconnection just before it.
            server.Send(2, new byte[3], NetworkDelivery.Reliable);
            server.DisconnectRemoteClient(2);
            stage.Run();
            Expect.Log("client Data 0 3; client Disconnect 0 0", stage.Log);

            client.Shutdown();
            Expect.True(client.StartClient());
            stage.Run();
            stage.Log.Clear();
            client.Send(0, new byte[4], NetworkDelivery.Reliable);
            client.DisconnectLocalClient();
            client.Shutdown();
            stage.Run();
            Expect.Log("client Disconnect 0 0; server Data 3 4; server Disconnect 3 0", stage.Log);
            Expect.True(client.Node == null);
        }

        public static void NetcodeOutlastsSilenceButNotItsServer()
        {
            using var stage = new Stage();
            ArnetNetcodeTransport server = Netcode(stage, "server"), client = Netcode(stage, "client");
            Expect.True(server.StartServer() && client.StartClient());
            stage.Run();
            stage.Log.Clear();
            Expect.Fails(ArnetError.NotPermitted, () => server.Node!.HandOver());
            Stage.CutOff(client.Node!);
            server.Send(2, new byte[3], NetworkDelivery.Reliable);
            stage.Run(30);
            Stage.CutOff(client.Node!, false);
            stage.Run(5);
            Expect.Log("client Data 0 3", stage.Log);

            stage.Restart(server.Node!, new HostOptions { Open = true, NoMigration = true });
            stage.Log.Clear();
            stage.Run(15);
            Expect.Log("client Disconnect 0 0", stage.Log.FindAll(line => line.StartsWith("client", StringComparison.Ordinal)));
            Expect.True(client.LastDeparture.Reason == LeaveReason.HostLeft && server.Node!.PeerCount == 1);
        }

        public static void NetcodeHearsOfAWrongCodeOrABadSetting()
        {
            using var stage = new Stage();
            ArnetNetcodeTransport server = Netcode(stage, "server"), client = Netcode(stage, "client");
            (server.Code, client.Code) = ("RIGHT1", "WRONG1");
            Expect.True(server.StartServer() && client.StartClient());
            stage.Run();
            Expect.Log("client Disconnect 0 0", stage.Log);
            Expect.Equal(LeaveReason.WrongCode, client.LastDeparture.Reason);
            client.Settings.PeerName = new string('x', 65);
            Expect.True(!client.StartClient() && Engine.Log.Count == 1);
            Engine.Log.Clear();
        }

        private static ArnetNetcodeTransport Netcode(Stage stage, string name)
        {
            ArnetNetcodeTransport transport = new GameObject().AddComponent<ArnetNetcodeTransport>();
            stage.Equip(transport.Settings);
            string[] kinds = { "Data", "Connect", "Disconnect" };
            transport.OnTransportEvent += (kind, id, payload, _) => stage.Log.Add($"{name} {kinds[(int)kind]} {id} {payload.Count}");
            transport.Initialize();
            stage.EachFrame += () => Expect.Equal(NetworkEvent.Nothing, transport.PollEvent(out _, out _, out _));
            return transport;
        }
    }
}
