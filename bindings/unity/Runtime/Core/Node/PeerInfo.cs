#nullable enable
using System;
using Arnet.Raw;
using static Arnet.Raw.Native;

namespace Arnet
{
    /// <summary>A peer, and the link that leads to it. Only its two strings allocate, when they are read.</summary>
    public readonly unsafe struct PeerInfo
    {
        private readonly arnet_peer_info _raw;

        internal PeerInfo(in arnet_peer_info raw) => _raw = raw;

        public string Name
        {
            get { fixed (byte* name = _raw.name) { return Utf8.Read(name); } }
        }

        public Identity Identity
        {
            get { fixed (byte* key = _raw.identity) { return *(Identity*)key; } }
        }

        /// <summary>Such as "udp" or "ble"; "" for yourself.</summary>
        public string Transport
        {
            get { fixed (byte* name = _raw.transport) { return Utf8.Read(name); } }
        }

        public Rights Rights => (Rights)_raw.rights;
        public Presence Presence => (Presence)_raw.presence;
        public LocalizationState Localization => (LocalizationState)_raw.localization;
        /// <summary>Smoothed. Between two guests it is the sum of both links.</summary>
        public TimeSpan RoundTrip => Micros.ToTime(_raw.round_trip);
        /// <summary>The share of recent packets that were lost, 0 to 1.</summary>
        public float Loss => _raw.loss;
        public ulong BytesSent => _raw.bytes_sent;
        public ulong BytesReceived => _raw.bytes_received;
        public ulong PacketsSent => _raw.packets_sent;
        public ulong PacketsReceived => _raw.packets_received;
        public ulong PacketsLost => _raw.packets_lost;
        /// <summary>Unsent, or reliable and not yet acknowledged.</summary>
        public ulong QueuedBytes => _raw.queued_bytes;
        /// <summary>Bytes that congestion control allows in flight.</summary>
        public ulong Window => _raw.window;
        /// <summary>Messages and writes refused on arrival, for lack of a right.</summary>
        public ulong Rejected => _raw.rejected;
        public int MaxDatagram => (int)_raw.max_datagram;
        public ulong PosesSent => _raw.poses_sent;
        public ulong PoseBytesSent => _raw.pose_bytes_sent;
    }
}
