#nullable enable
using System;
using Arnet.Raw;
using static Arnet.Raw.Native;

namespace Arnet
{
    public readonly struct BlobProgress
    {
        internal BlobProgress(in arnet_event raw) => (Id, Done, Total) = (raw.id, (int)raw.done, (int)raw.total);

        public ulong Id { get; }
        public int Done { get; }
        public int Total { get; }
    }

    public readonly unsafe struct BlobInfo
    {
        private readonly arnet_blob_info _raw;

        internal BlobInfo(in arnet_blob_info raw) => _raw = raw;

        public string Name
        {
            get { fixed (byte* name = _raw.name) { return Utf8.Read(name); } }
        }

        public Identity Owner
        {
            get { fixed (byte* key = _raw.identity) { return *(Identity*)key; } }
        }

        public int Size => (int)_raw.data_size;
        /// <summary>Another after each put.</summary>
        public ulong Version => _raw.version;
        /// <summary>All its bytes are here.</summary>
        public bool IsReady => _raw.data != null;

        internal void* Data => _raw.data;
    }

    /// <summary>Large named bytes that the session keeps, such as a world map. Each guest fetches those that it wants.</summary>
    public sealed unsafe class Blobs
    {
        private readonly Node _node;

        internal Blobs(Node node) => _node = node;

        /// <summary>The id and name of a blob that was stored or replaced.</summary>
        public event Action<ulong, string>? Stored;
        /// <summary>Of a fetch, or of an upload.</summary>
        public event Action<BlobProgress>? Progress;
        /// <summary>The bytes that you asked for are here: see <see cref="GetData"/>.</summary>
        public event Action<ulong>? Ready;
        public event Action<ulong>? Removed;
        /// <summary>The host crashed, and no survivor had its bytes. <see cref="Removed"/> follows.</summary>
        public event Action<ulong>? Lost;

        public int Count => GetAll(default);

        /// <summary>The id that a blob of this name has, in every session.</summary>
        public static ulong IdOf(string name)
        {
            fixed (byte* text = Utf8.Terminated(name)) { return arnet_blob_id(text); }
        }

        /// <summary>Stores a copy, and returns its id. Only who first stored the name, or the host, replaces it.</summary>
        public ulong Put(string name, ReadOnlySpan<byte> data)
        {
            ulong id;
            fixed (byte* text = Utf8.Terminated(name), bytes = data)
            {
                _node.Check(arnet_blob_put(_node.Handle, text, bytes, (uint)data.Length, &id));
            }
            return id;
        }

        public void Remove(ulong blob) => _node.Check(arnet_blob_remove(_node.Handle, blob));

        /// <summary>That ends in <see cref="Ready"/> or <see cref="Removed"/>.</summary>
        public void Fetch(ulong blob) => _node.Check(arnet_blob_fetch(_node.Handle, blob));

        public bool TryGet(ulong blob, out BlobInfo info)
        {
            var raw = new arnet_blob_info { size = (uint)sizeof(arnet_blob_info) };
            bool isFound = _node.CheckFound(arnet_get_blob(_node.Handle, blob, &raw));
            info = new BlobInfo(raw);
            return isFound;
        }

        public BlobInfo Get(ulong blob) => TryGet(blob, out BlobInfo info) ? info : throw _node.NotFound();

        public byte[] GetData(ulong blob)
        {
            BlobInfo info = Get(blob);
            return info.IsReady
                ? _node.Copy(info.Data, (uint)info.Size)
                : throw new ArnetException(ArnetError.NotFound, "the blob's bytes are not here: fetch it first");
        }

        /// <summary>Returns how many there are, and fills as many ids as fit.</summary>
        public int GetAll(Span<ulong> ids)
        {
            fixed (ulong* first = ids) { return _node.Check(arnet_get_blobs(_node.Handle, first, (uint)ids.Length)); }
        }

        internal void RaiseStored(in arnet_event raw) => Stored?.Invoke(raw.id, raw.Text());

        internal void RaiseProgress(in arnet_event raw) => Progress?.Invoke(new BlobProgress(raw));

        internal void RaiseReady(in arnet_event raw) => Ready?.Invoke(raw.id);

        internal void RaiseRemoved(in arnet_event raw)
        {
            if (raw.code == ARNET_ERROR_LOST)
            {
                Lost?.Invoke(raw.id);
            }
            if (!_node.IsDisposed)
            {
                Removed?.Invoke(raw.id);
            }
        }
    }
}
