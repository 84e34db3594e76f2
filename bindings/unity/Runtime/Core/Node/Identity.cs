#nullable enable
using System;
using static Arnet.Raw.Native;

namespace Arnet
{
    /// <summary>A device's public key, whose secret it proved to the host.</summary>
    public unsafe struct Identity : IEquatable<Identity>
    {
        private fixed byte _key[ARNET_KEY_SIZE];

        public static bool operator ==(Identity left, Identity right) => left.Equals(right);

        public static bool operator !=(Identity left, Identity right) => !left.Equals(right);

        /// <summary>Reads what <see cref="ToString"/> wrote, or throws a FormatException.</summary>
        public static Identity Parse(string text)
        {
            Identity identity = default;
            bool isKey = Convert.TryFromBase64String(text, new Span<byte>(identity._key, ARNET_KEY_SIZE), out int size) && size == ARNET_KEY_SIZE;
            return isKey ? identity : throw new FormatException($"An identity is {ARNET_KEY_SIZE} bytes in Base64.");
        }

        public readonly byte[] ToArray()
        {
            Identity copy = this;
            return new ReadOnlySpan<byte>(copy._key, ARNET_KEY_SIZE).ToArray();
        }

        public readonly bool Equals(Identity other)
        {
            Identity copy = this;
            return new ReadOnlySpan<byte>(copy._key, ARNET_KEY_SIZE).SequenceEqual(new ReadOnlySpan<byte>(other._key, ARNET_KEY_SIZE));
        }

        public override readonly bool Equals(object? obj) => obj is Identity other && Equals(other);

        public override readonly int GetHashCode() => _key[0] | (_key[1] << 8) | (_key[2] << 16) | (_key[3] << 24);

        /// <summary>Base64, to keep in a list of friends or of bans.</summary>
        public override readonly string ToString() => Convert.ToBase64String(ToArray());
    }
}
