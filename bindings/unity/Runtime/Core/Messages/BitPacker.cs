#nullable enable
using System;
using Arnet.Raw;
using static Arnet.Raw.Native;

namespace Arnet
{
    /// <summary>
    /// Packs values into only the bits that each needs. The first error sticks, and
    /// <see cref="Written"/> throws it. Nothing is cut off or clamped. Pass a writer by ref.
    /// </summary>
    public unsafe ref struct BitPacker
    {
        private readonly Span<byte> _buffer;
        private arnet_bit_writer _raw;

        public BitPacker(Span<byte> buffer)
        {
            arnet_bit_writer raw;
            fixed (byte* data = buffer)
            {
                arnet_bit_writer_init(&raw, data, (uint)buffer.Length);
            }
            _buffer = buffer;
            _raw = raw;
        }

        public readonly ReadOnlySpan<byte> Written
        {
            get
            {
                arnet_bit_writer raw = _raw;
                return _buffer[..ArnetException.Check(arnet_bit_writer_result(&raw), "a value did not fit its bits or the buffer")];
            }
        }

        public void WriteBool(bool value) => WriteBits(value ? 1u : 0u, 1);

        public void WriteBits(ulong value, int bits)
        {
            fixed (byte* data = _buffer) { arnet_write_bits(Over(data), value, (uint)bits); }
        }

        public void WriteSigned(long value, int bits)
        {
            fixed (byte* data = _buffer) { arnet_write_signed(Over(data), value, (uint)bits); }
        }

        /// <summary>8 bits for a value under 128, and 8 more for each further 7.</summary>
        public void WriteVarint(ulong value)
        {
            fixed (byte* data = _buffer) { arnet_write_varint(Over(data), value); }
        }

        public void WriteSignedVarint(long value)
        {
            fixed (byte* data = _buffer) { arnet_write_signed_varint(Over(data), value); }
        }

        /// <summary>In 2 to 32 bits. Both ends and the middle come back exactly.</summary>
        public void WriteQuantized(float value, float min, float max, int bits)
        {
            fixed (byte* data = _buffer) { arnet_write_quantized(Over(data), value, min, max, (uint)bits); }
        }

        /// <summary>Without their count.</summary>
        public readonly void WriteBytes(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* data = _buffer, source = bytes) { arnet_write_bytes(Over(data), source, (uint)bytes.Length); }
        }

        // The collector may move the buffer between calls. The writer itself is on the stack, and stays.
        // It is readonly only to the compiler, which otherwise refuses WriteBytes a span on the stack.
        private readonly arnet_bit_writer* Over(byte* data)
        {
            fixed (arnet_bit_writer* raw = &_raw)
            {
                raw->data = data;
                return raw;
            }
        }
    }
}
