#nullable enable
using System;
using Arnet.Raw;

namespace Arnet
{
    /// <summary>Here and in all other options, zero and null mean the default.</summary>
    public sealed class NodeOptions
    {
        /// <summary>As <see cref="Grace"/>: a peer is gone at the timeout.</summary>
        public static readonly TimeSpan NoGrace = Micros.ToTime(Native.ARNET_NO_GRACE);

        /// <summary>Nodes meet only if their app ids are equal.</summary>
        public string? AppId { get; set; }
        /// <summary>How this peer appears in the roster.</summary>
        public string? Name { get; set; }
        /// <summary>Silence after which a peer is away, a host is replaced or a join has failed. Default 10 s.</summary>
        public TimeSpan Timeout { get; set; }
        /// <summary>How much longer this node waits for a peer that is away. Default 60 s.</summary>
        public TimeSpan Grace { get; set; }
        /// <summary>As a guest it never becomes the host, and the host does not pass its address on.</summary>
        public bool NeverSucceeds { get; set; }
        /// <summary>What <see cref="Node.ExportIdentitySecret"/> gave on an earlier run.</summary>
        public byte[]? IdentitySecret { get; set; }
        /// <summary>Reliable bytes that may wait on one channel. Default 65 MiB.</summary>
        public ulong SendLimit { get; set; }
        /// <summary>Bytes that a guest may fall behind before the host drops it. Default 160 MiB.</summary>
        public ulong BacklogLimit { get; set; }
        /// <summary>All that the node buffers. Default 256 MiB.</summary>
        public ulong MemoryBudget { get; set; }
    }
}
