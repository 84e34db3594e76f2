#nullable enable
using System;
using Arnet.Raw;
using static Arnet.Raw.Native;

namespace Arnet
{
    /// <summary>A named value that the host, or an object's owner, writes and everyone sees.</summary>
    public abstract unsafe class NetworkedField
    {
        private protected NetworkedField(Node node, int handle)
        {
            Node = node;
            Handle = handle;
            Group = node.Copy(arnet_field_group(node.Handle, handle));
            Name = node.Copy(arnet_field_name(node.Handle, handle));
        }

        public string Group { get; }
        public string Name { get; }

        /// <summary>None until the field is written, and once its object has gone.</summary>
        public FieldKind Kind => Current.Kind;
        public bool HasValue => Kind != FieldKind.None;

        internal int Handle { get; }

        /// <summary>The next that wraps the same handle, as another type.</summary>
        internal NetworkedField? Next { get; set; }

        private protected Node Node { get; }

        private protected FieldValue Current
        {
            get
            {
                arnet_value raw;
                return Node.CheckFound(arnet_field_get(Node.Handle, Handle, &raw)) ? new FieldValue(raw) : default;
            }
        }

        /// <summary>Sends the field at most once an interval; by default, every frame in which it changed.</summary>
        public void SetInterval(TimeSpan interval) => Node.Check(arnet_field_set_interval(Node.Handle, Handle, Micros.From(interval)));

        internal abstract void RaiseChanged(FieldChange change);
    }

    /// <inheritdoc/>
    public sealed class NetworkedField<T> : NetworkedField
    {
        private readonly FieldReader<T> _read;
        private readonly FieldWriter<T> _write;

        // The latest text or bytes that were decoded, so that reading them each frame allocates nothing.
        private byte[] _decodedBytes = Array.Empty<byte>();
        private FieldKind _decodedKind;
        private T _decoded = default!;

        internal NetworkedField(Node node, int handle) : base(node, handle) => FieldCodec.Find(out _read, out _write);

        /// <summary>The old value and the new; default for none, as when a crash undoes the first write. The writer gets it too.</summary>
        public event Action<T, T>? ValueChanged;

        /// <summary>Default until the field is written. Writing the value that it has does nothing.</summary>
        public T Value
        {
            get
            {
                T value = Decode(Current);
                GC.KeepAlive(Node);
                return value;
            }
            set => Node.Fields.Write(Handle, _write(value));
        }

        internal override void RaiseChanged(FieldChange change) => ValueChanged?.Invoke(Decode(change.OldValue), Decode(change.NewValue));

        private T Decode(FieldValue value)
        {
            if (value.Kind is not (FieldKind.Text or FieldKind.Bytes))
            {
                return value.Kind == FieldKind.None ? default! : _read(value);
            }
            if (value.Kind != _decodedKind || !value.Bytes.SequenceEqual(_decodedBytes))
            {
                byte[] bytes = value.Bytes.ToArray();
                _decoded = _read(value);
                _decodedKind = value.Kind;
                _decodedBytes = bytes;
            }
            return _decoded;
        }
    }
}
