#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Arnet
{
    /// <summary>Shows a prefab at each other peer's camera, unless that peer is away.</summary>
    [AddComponentMenu("arnet/Peer Avatars"), RequireComponent(typeof(SessionManager)), DefaultExecutionOrder(-29000)]
    public sealed class PeerAvatars : MonoBehaviour
    {
        private readonly Dictionary<uint, GameObject> _avatars = new();
        private readonly List<uint> _gone = new();

        /// <summary>A peer, and its new avatar.</summary>
        public event Action<uint, GameObject>? AvatarCreated;

        [field: SerializeField]
        public GameObject? Prefab { get; set; }

        private void Update()
        {
            Node? node = GetComponent<SessionManager>().ActiveNode;
            Span<uint> peers = stackalloc uint[Limits.Peers];
            int count = 0;
            foreach (uint peer in peers[..(node?.GetPeers(peers) ?? 0)])
            {
                if (node!.GetPeer(peer).Presence == Presence.Here)
                {
                    peers[count++] = peer;
                }
            }
            peers = peers[..count];
            KeepOnly(peers);
            foreach (uint peer in peers)
            {
                if (Prefab != null && node!.Poses.TrySample(peer, out PoseSample sample) && !sample.IsOwn && !sample.IsUnplaced)
                {
                    Show(peer, sample.Pose.ToUnity(), Prefab);
                }
            }
        }

        // A restarted host gives the same ids to other people.
        private void OnEnable() => GetComponent<SessionManager>().Rejoined += Clear;

        private void OnDisable()
        {
            if (TryGetComponent(out SessionManager manager))
            {
                manager.Rejoined -= Clear;
            }
            Clear();
        }

        private void Clear() => KeepOnly(default);

        private void Show(uint peer, Pose pose, GameObject prefab)
        {
            if (_avatars.TryGetValue(peer, out GameObject avatar) && avatar != null)
            {
                avatar.transform.SetPositionAndRotation(pose.position, pose.rotation);
                return;
            }
            _avatars[peer] = avatar = Instantiate(prefab, pose.position, pose.rotation);
            avatar.SetActive(true);
            AvatarCreated?.Invoke(peer, avatar);
        }

        private void KeepOnly(ReadOnlySpan<uint> peers)
        {
            foreach (uint peer in _avatars.Keys)
            {
                if (peers.IndexOf(peer) < 0)
                {
                    _gone.Add(peer);
                }
            }
            foreach (uint peer in _gone)
            {
                Destroy(_avatars[peer]);
                _avatars.Remove(peer);
            }
            _gone.Clear();
        }
    }
}
