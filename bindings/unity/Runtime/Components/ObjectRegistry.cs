#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Arnet
{
    /// <summary>Keeps a manager's game objects in step with the session's objects.</summary>
    internal sealed class ObjectRegistry
    {
        /// <summary>The prefab number of every object that is part of a scene.</summary>
        private const uint InScene = uint.MaxValue;

        private readonly SessionManager _manager;
        private readonly Dictionary<ulong, NetworkedObject> _spawned = new();
        private readonly Dictionary<ulong, NetworkedObject> _inScene = new();
        private readonly List<NetworkedObject> _unannounced = new();

        public ObjectRegistry(SessionManager manager) => _manager = manager;

        private Node Node => _manager.Node;

        public void Attach(Node node)
        {
            node.Objects.Spawned += (spawned, _) => OnSpawned(spawned.Id);
            node.Objects.Despawned += gone => Remove(gone.Id);
            node.Objects.OwnerChanged += OnOwnerChanged;
            // A host that crashed or restarted may never have heard of the scene's objects.
            node.HostChanged += _ => AnnounceSceneAgain();
        }

        public bool TryGet(ulong id, out NetworkedObject found) => _spawned.TryGetValue(id, out found);

        public NetworkedObject Spawn(NetworkedObject prefab, RigidPose pose, ReadOnlySpan<byte> payload)
        {
            int number = _manager.Prefabs.IndexOf(prefab);
            if (number < 0)
            {
                throw new ArgumentException($"{prefab.name} is not among the session manager's prefabs.", nameof(prefab));
            }
            ulong id = Node.Objects.Spawn(OptionsFor(prefab, (uint)number, pose), payload);
            return Instantiate(prefab, id);
        }

        public void AddSceneObject(NetworkedObject part)
        {
            ulong id = Objects.IdOf(part.SceneKey);
            if (_inScene.ContainsKey(id))
            {
                throw new InvalidOperationException($"Two objects have the scene key \"{part.SceneKey}\".");
            }
            _inScene[id] = part;
            _unannounced.Add(part);
        }

        /// <summary>Its game object has been destroyed.</summary>
        public void Forget(NetworkedObject destroyed)
        {
            _spawned.Remove(destroyed.Id);
            _unannounced.Remove(destroyed);
            if (destroyed.IsInScene)
            {
                _inScene.Remove(Objects.IdOf(destroyed.SceneKey));
            }
        }

        public void ShowPoses()
        {
            while (_unannounced.Count > 0 && _manager.State == NodeState.InSession)
            {
                NetworkedObject part = _unannounced[^1];
                _unannounced.RemoveAt(_unannounced.Count - 1);
                Announce(part);
            }
            foreach (NetworkedObject each in _spawned.Values)
            {
                each.Mover?.Show(Node, each.Id);
            }
        }

        public void SendPoses()
        {
            foreach (NetworkedObject each in _spawned.Values)
            {
                each.Mover?.Send(Node, each.Id);
            }
        }

        /// <summary>The session is over: spawned objects go, and the scene's own wait for the next.</summary>
        public void Clear()
        {
            foreach (ulong id in new List<ulong>(_spawned.Keys))
            {
                Remove(id, hides: false);
            }
            AnnounceSceneAgain();
            foreach (NetworkedObject part in _unannounced.ToArray())
            {
                part.Reveal();
            }
        }

        private void AnnounceSceneAgain()
        {
            _unannounced.Clear();
            _unannounced.AddRange(_inScene.Values);
        }

        private SpawnOptions OptionsFor(NetworkedObject template, uint number, RigidPose pose)
        {
            Vector3 scale = template.transform.localScale;
            return new SpawnOptions
            {
                Prefab = number,
                Traits = template.Traits,
                Smoothing = template.TryGetComponent(out NetworkedTransform mover) ? mover.Smoothing : default,
                Anchor = Node.Anchors.Nearest(pose, out RigidPose local),
                Pose = local,
                Scale = new Vec3(scale.x, scale.y, scale.z),
                Key = number == InScene ? template.SceneKey : null,
            };
        }

        private void Announce(NetworkedObject part)
        {
            ulong id = Objects.IdOf(part.SceneKey);
            if (!Node.Objects.TryGet(id, out _) && (Node.GetPeer(Node.SelfId).Rights & Rights.SpawnForHost) != 0)
            {
                // Every peer has the scene at the same place from the session's origin.
                SpawnOptions options = OptionsFor(part, InScene, part.ScenePose);
                (options.Anchor, options.Pose) = (Anchors.Origin, part.ScenePose);
                Node.Objects.Spawn(options);
            }
            OnSpawned(id);
            if (!part.IsSpawned)
            {
                part.Hide(); // until the host has answered; for good, if it was despawned earlier
            }
        }

        private void OnSpawned(ulong id)
        {
            if (_spawned.ContainsKey(id) || !Node.Objects.TryGet(id, out ObjectInfo info))
            {
                return;
            }
            if (_inScene.TryGetValue(id, out NetworkedObject part))
            {
                Bind(part, id);
            }
            else if (info.Prefab < _manager.Prefabs.Count && _manager.Prefabs[(int)info.Prefab] != null)
            {
                Instantiate(_manager.Prefabs[(int)info.Prefab], id);
            }
        }

        private NetworkedObject Instantiate(NetworkedObject prefab, ulong id)
        {
            Node.Poses.TrySample(id, out PoseSample sample);
            Pose pose = sample.Pose.ToUnity();
            NetworkedObject made = Object.Instantiate(prefab, pose.position, pose.rotation);
            Vec3 scale = Node.Objects.Get(id).Scale;
            made.transform.localScale = new Vector3(scale.X, scale.Y, scale.Z);
            made.SceneKey = "";
            if (_manager.KeepAcrossScenes)
            {
                Object.DontDestroyOnLoad(made.gameObject);
            }
            made.gameObject.SetActive(true);
            Bind(made, id);
            return made;
        }

        private void Bind(NetworkedObject target, ulong id)
        {
            _spawned[id] = target;
            target.Bind(_manager, id);
        }

        private void Remove(ulong id, bool hides = true)
        {
            if (!_spawned.Remove(id, out NetworkedObject gone))
            {
                return;
            }
            gone.Unbind();
            if (!gone.IsInScene)
            {
                Object.Destroy(gone.gameObject);
            }
            else if (hides)
            {
                gone.Hide();
            }
        }

        private void OnOwnerChanged(ObjectEvent change)
        {
            if (_spawned.TryGetValue(change.Id, out NetworkedObject changed))
            {
                changed.RaiseOwnerChanged(change.Owner);
            }
        }
    }
}
