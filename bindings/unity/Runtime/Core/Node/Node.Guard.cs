#nullable enable
using System;
using Arnet.Raw;
using static Arnet.Raw.Native;

namespace Arnet
{
    // What a host can do about a member that misbehaves. All of it passes to its successors.
    public sealed unsafe partial class Node
    {
        /// <summary>The session's new code.</summary>
        public event Action<string>? CodeChanged;

        /// <summary>Replaces all the limits. What is already above one stays.</summary>
        public void SetLimits(in GuestLimits limits)
        {
            var raw = new arnet_limits
            {
                size = (uint)sizeof(arnet_limits),
                objects = limits.Objects,
                strokes = limits.Strokes,
                points = limits.StrokePoints,
                fields = limits.Fields,
                field_bytes = limits.FieldBytes,
                anchors = limits.Anchors,
                blobs = limits.Blobs,
                blob_bytes = limits.BlobBytes,
                message_rate = limits.MessagesPerSecond,
                byte_rate = limits.BytesPerSecond,
                buffered_bytes = limits.BufferedBytes,
            };
            Check(arnet_set_limits(Handle, &raw));
        }

        /// <summary>Those in force, on any member.</summary>
        public GuestLimits GetLimits()
        {
            var raw = new arnet_limits { size = (uint)sizeof(arnet_limits) };
            Check(arnet_get_limits(Handle, &raw));
            return new GuestLimits
            {
                Objects = raw.objects,
                Strokes = raw.strokes,
                StrokePoints = raw.points,
                Fields = raw.fields,
                FieldBytes = raw.field_bytes,
                Anchors = raw.anchors,
                Blobs = raw.blobs,
                BlobBytes = raw.blob_bytes,
                MessagesPerSecond = raw.message_rate,
                BytesPerSecond = raw.byte_rate,
                BufferedBytes = raw.buffered_bytes,
            };
        }

        /// <summary>Removes and refuses it. A new identity costs nothing, so follow this with <see cref="SetCode"/>.</summary>
        public void Ban(Identity identity) => Check(arnet_ban(Handle, (byte*)&identity, 1));

        public void Unban(Identity identity) => Check(arnet_ban(Handle, (byte*)&identity, 0));

        /// <summary>Joiners now need this code, or by default a new random one. Members stay, and learn it.</summary>
        public void SetCode(string? code = null)
        {
            fixed (byte* text = Utf8.Terminated(code))
            {
                Check(arnet_set_code(Handle, text));
            }
        }
    }

    /// <summary>What each guest may use. Zero is the default: for things, half of what a session holds. To allow none, withhold the right.</summary>
    public struct GuestLimits
    {
        public const uint Unlimited = ARNET_UNLIMITED;

        public uint Objects { get; set; }
        public uint Strokes { get; set; }
        public uint StrokePoints { get; set; }
        public uint Fields { get; set; }
        public uint FieldBytes { get; set; }
        public uint Anchors { get; set; }
        public uint Blobs { get; set; }
        public uint BlobBytes { get; set; }
        /// <summary>Above it, reliable messages wait at their sender, and the rest are dropped. Default 250,000.</summary>
        public uint MessagesPerSecond { get; set; }
        /// <summary>The same. Default: unlimited.</summary>
        public uint BytesPerSecond { get; set; }
        /// <summary>Of its unfinished messages, at the host. Default 32 MiB.</summary>
        public uint BufferedBytes { get; set; }
    }
}
