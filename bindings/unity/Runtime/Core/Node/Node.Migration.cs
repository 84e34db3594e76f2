#nullable enable
using System;
using Arnet.Raw;
using static Arnet.Raw.Native;

namespace Arnet
{
    public sealed unsafe partial class Node
    {
        /// <summary>It keeps what it owns, and what you send it waits. <see cref="PeerBack"/> or <see cref="PeerLeft"/> follows.</summary>
        public event Action<uint, Presence>? PeerAway;
        public event Action<uint>? PeerBack;
        /// <summary>Another peer hosts now, perhaps you.</summary>
        public event Action<HostChange>? HostChanged;
        /// <summary>The host is silent, and there is no other guest to ask: wait, or <see cref="TakeOver"/>.</summary>
        public event Action? HostMissing;
        /// <summary>Reliable messages between you and this peer may have been lost here: the host crashed, or changed while one of you was away.</summary>
        public event Action<uint>? Gap;
        /// <summary>You hosted, and were replaced while cut off. The events that follow undo what you wrote since.</summary>
        public event Action? WritesDiscarded;
        /// <summary>You had to join again as a new peer, with another <see cref="SelfId"/>. <see cref="Joined"/> follows.</summary>
        public event Action? Rejoined;

        /// <summary>The others have been told of <see cref="Suspend"/>, so the frames may stop.</summary>
        public bool IsSuspended => TryGetPeer(SelfId, out PeerInfo self) && self.Presence == Presence.Suspended;

        /// <summary>Starts to make a guest the host: by default, the one best placed. You host until <see cref="HostChanged"/>.</summary>
        public void HandOver(uint peer = 0) => Check(arnet_hand_over(Handle, peer));

        /// <summary>After <see cref="HostMissing"/>. Should the old host be running, it loses what it writes until you meet.</summary>
        public void TakeOver() => Check(arnet_take_over(Handle));

        /// <summary>Says that the app is about to stop. A host hands over first. Run frames until <see cref="IsSuspended"/>.</summary>
        public void Suspend(bool keepHosting = false) => Check(arnet_suspend(Handle, keepHosting ? ARNET_SUSPEND_KEEP_HOSTING : 0u));

        public void Resume() => Check(arnet_resume(Handle));

        private void RaiseJoined(in arnet_event raw)
        {
            if (raw.code == ARNET_JOINED_AGAIN)
            {
                Rejoined?.Invoke();
            }
            if (!IsDisposed)
            {
                Joined?.Invoke();
            }
        }
    }

    public enum Presence
    {
        Here = ARNET_PRESENCE_HERE,
        /// <summary>Nothing has come from it for the timeout.</summary>
        Silent = ARNET_PRESENCE_SILENT,
        Suspended = ARNET_PRESENCE_SUSPENDED,
    }

    /// <summary>How a host came to be one.</summary>
    public enum Succession
    {
        Handover = ARNET_SUCCESSION_HANDOVER,
        /// <summary>Or a takeover. The world is the successor's copy.</summary>
        Election = ARNET_SUCCESSION_ELECTION,
        /// <summary>A new session at the old address, with the same code.</summary>
        Restart = ARNET_SUCCESSION_RESTART,
    }

    public readonly struct HostChange
    {
        internal HostChange(in arnet_event raw) => (Host, FormerHost, Succession, Epoch) = (raw.peer, raw.type, (Succession)raw.code, raw.id);

        public uint Host { get; }
        public uint FormerHost { get; }
        public Succession Succession { get; }
        /// <summary>A number that no other host of the session has.</summary>
        public ulong Epoch { get; }
    }
}
