using System;
using Amble.Engines;
using UnityEngine;

namespace Amble.ForUnity
{
    /// <summary>Drives a player, whose feet this object follows: in a world of its own, or predicted on a server.</summary>
    [AddComponentMenu("amble/Amble Player")]
    public sealed class AmblePlayer : MonoBehaviour
    {
        [Tooltip("A room, such as ws://127.0.0.1:7777/rooms/lobby. Leave it empty to play alone.")]
        public string server = "";

        [Tooltip("For the server's join hook.")]
        public string token = "";

        [Tooltip("To play alone. A server sends its own.")]
        public AmbleLevel? level;

        [Tooltip("To play alone: the keys of a scenario file, as JSON. A server sends its own."), TextArea]
        public string settings = "{\"walk_speed\": 5}";

        [Tooltip("The camera to move, and how many metres it is behind the eyes.")]
        public Transform? view;
        public float viewDistance = 4;

        [Tooltip("Drawn for each other character, with its origin at the feet.")]
        public GameObject? otherPrefab;

        [Tooltip("Degrees for each pixel that the mouse moves.")]
        public float mouseSensitivity = 0.1f;

        private Session? _session;
        private Puppets<Transform>? _others;

        /// <summary>Set it before Start to play another way, as through Nakama.</summary>
        public Func<Player>? Open { get; set; }

        /// <summary>Set it to read devices of your own, in place of the keyboard and mouse.</summary>
        public Func<Sample>? ReadDevices { get; set; }

        /// <summary>From Start on. Read its events in LateUpdate.</summary>
        public Player? Player => _session?.Player;

        private void Start()
        {
            _session = new Session(Open?.Invoke() ?? Session.Open(server, token, BuildLevel, transform.ToAmble(), settings), viewDistance);
            if (otherPrefab != null)
            {
                _others = new Puppets<Transform>(_ => Instantiate(otherPrefab).transform, Conversions.SetPose, Discard);
            }
            if (_session.Player is Client client)
            {
                Application.runInBackground = true; // or the server drops a player whose window is not in front
                client.StatusChanged += status => Debug.Log($"amble: {status} {client.Error}", this);
            }
        }

        private void Update()
        {
            if (_session != null && _session.Frame(Time.deltaTime, ReadDevices?.Invoke() ?? Devices.Read(mouseSensitivity)))
            {
                transform.SetPose(_session.Body);
                _others?.Follow(_session.Player);
                if (view != null)
                {
                    view.SetPose(_session.Camera);
                }
            }
        }

        private void OnDestroy()
        {
            _others?.Dispose();
            _session?.Dispose();
        }

        private Level BuildLevel() => level != null ? level.Build() : throw new InvalidOperationException($"{name} needs a level or a server.");

        private static void Discard(Transform puppet)
        {
            if (puppet != null) // the scene may have gone first
            {
                Destroy(puppet.gameObject);
            }
        }
    }
}
