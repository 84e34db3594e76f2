#nullable enable
using System;
using UnityEngine;

namespace Arnet.Samples
{
    /// <summary>
    /// Add this to an empty object and press Play. In the editor three simulated peers join you: set their
    /// count to 0 for the real network. In an AR scene, add a SharedOrigin too.
    /// </summary>
    [RequireComponent(typeof(SimulatedPeers), typeof(PeerAvatars), typeof(SessionOverlay))]
    public sealed class SharedCubes : MonoBehaviour
    {
        private SessionManager _session = null!;
        private NetworkedObject _cube = null!;
        private string _address = SessionManager.Nearby, _code = "", _status = "";

        private void Start()
        {
            // A real app has prefabs for these two.
            _cube = Template(PrimitiveType.Cube).AddComponent<NetworkedObject>();
            _cube.Traits = ObjectTraits.OutlivesOwner;
            _cube.gameObject.AddComponent<NetworkedTransform>();
            GetComponent<PeerAvatars>().Prefab = Template(PrimitiveType.Sphere);

            _session = GetComponent<SessionManager>();
            _session.Settings.AppId = "org.arnet.cubes";
            _session.TakeOverWhenAlone = true;
            _session.Prefabs.Add(_cube);
            _session.SharedCamera = Camera.main.transform;
            _session.JoinFailed += why => _status = $"Could not join: {why}";
            _session.SessionEnded += why => _status = $"Session over: {why}";
            _session.SessionStarted += () => _status = "";
        }

        private void OnGUI()
        {
            // Unscaled, the buttons are too small for a finger.
            float scale = Math.Min(Screen.width, Screen.height) / 360f;
            GUI.matrix = Matrix4x4.Scale(new Vector3(scale, scale, 1));
            GUILayout.BeginArea(new Rect(40, Screen.height / scale / 2, 280, 180));
            try
            {
                ShowControls();
            }
            catch (ArnetException failure)
            {
                _status = failure.Message;
            }
            GUILayout.Label(_status, new GUIStyle(GUI.skin.box) { richText = false });
            GUILayout.EndArea();
        }

        private void ShowControls()
        {
            if (_session.State == NodeState.Idle)
            {
                _address = GUILayout.TextField(_address);
                _code = GUILayout.TextField(_code);
                if (GUILayout.Button("Host"))
                {
                    _session.Host();
                }
                if (GUILayout.Button("Join this address, with this code"))
                {
                    _session.Join(_address, _code);
                }
                return;
            }
            if (GUILayout.Button("Drop a cube"))
            {
                Transform eye = Camera.main.transform;
                _session.Spawn(_cube, eye.position + eye.forward, eye.rotation);
            }
            if (GUILayout.Button("Leave"))
            {
                _session.Leave();
            }
        }

        private static GameObject Template(PrimitiveType shape)
        {
            GameObject template = GameObject.CreatePrimitive(shape);
            template.SetActive(false);
            template.transform.localScale = new Vector3(0.15f, 0.15f, 0.15f);
            return template;
        }
    }
}
