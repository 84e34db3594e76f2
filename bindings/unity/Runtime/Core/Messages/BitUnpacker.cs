#nullable enable
using System;
using Arnet.Raw;
using static Arnet.Raw.Native;

namespace Arnet
{
    /// <summary>
    /// Reads what a <see cref="BitPacker"/> wrote, from bytes that need not be trusted. After an error
    /// every read gives zero, so one look at <see cref="Error"/> at the end is enough. Pass a reader by ref.
    /// </summary>
    public unsafe ref struct BitUnpacker
    {
        private readonly ReadOnlySpan<byte> _bytes;
        private arnet_bit_reader _raw;

        public BitUnpacker(ReadOnlySpan<byte> bytes)
        {
            arnet_bit_reader raw;
            fixed (byte* data = bytes)
            {
                arnet_bit_reader_init(&raw, data, (uint)bytes.Length);
            }
            _bytes = bytes;
            _raw = raw;
        }

        public ArnetError Error => (ArnetError)Math.Min(0, arnet_bit_reader_result(Over(_raw.data)));

        /// <summary>Check a count that you read against this before you allocate or loop for it.</summary>
        public ulong RemainingBits => arnet_bit_reader_remaining(Over(_raw.data));

        public bool ReadBool() => ReadBits(1) != 0;

        public ulong ReadBits(int bits)
        {
            fixed (byte* data = _bytes) { return arnet_read_bits(Over(data), (uint)bits); }
        }

        public long ReadSigned(int bits)
        {
            fixed (byte* data = _bytes) { return arnet_read_signed(Over(data), (uint)bits); }
        }

        public ulong ReadVarint()
        {
            fixed (byte* data = _bytes) { return arnet_read_varint(Over(data)); }
        }

        public long ReadSignedVarint()
        {
            fixed (byte* data = _bytes) { return arnet_read_signed_varint(Over(data)); }
        }

        public float ReadQuantized(float min, float max, int bits)
        {
            fixed (byte* data = _bytes) { return arnet_read_quantized(Over(data), min, max, (uint)bits); }
        }

        public readonly void ReadBytes(Span<byte> bytes)
        {
            fixed (byte* data = _bytes, target = bytes) { arnet_read_bytes(Over(data), target, (uint)bytes.Length); }
        }

        // The collector may move the bytes between calls. The reader itself is on the stack, and stays.
        // It is readonly only to the compiler, which otherwise refuses ReadBytes a span on the stack.
        private readonly arnet_bit_reader* Over(byte* data)
        {
            fixed (arnet_bit_reader* raw = &_raw)
            {
                raw->data = data;
                return raw;
            }
        }
    }
}
