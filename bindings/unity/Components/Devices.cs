using UnityEngine;
#if AMBLE_INPUT_SYSTEM && ENABLE_INPUT_SYSTEM
using UnityEngine.InputSystem;
#endif

namespace Amble.ForUnity
{
    /// <summary>W, A, S and D move, Space jumps, C crouches, Shift runs and E is game0. A click captures the mouse, and Escape frees it.</summary>
    internal static class Devices
    {
#if AMBLE_INPUT_SYSTEM && ENABLE_INPUT_SYSTEM
        public static Sample Read(float sensitivity)
        {
            var sample = new Sample();
            if (Keyboard.current is { } keys && Mouse.current is { } mouse)
            {
                sample.Steer(keys.wKey.isPressed, keys.sKey.isPressed, keys.aKey.isPressed, keys.dKey.isPressed);
                sample.Press(Buttons.Jump, keys.spaceKey.isPressed, keys.spaceKey.wasPressedThisFrame);
                sample.Press(Buttons.Crouch, keys.cKey.isPressed, keys.cKey.wasPressedThisFrame);
                sample.Press(Buttons.Run, keys.leftShiftKey.isPressed);
                sample.Press(Buttons.Game, keys.eKey.isPressed, keys.eKey.wasPressedThisFrame);
                sample.Turn = Turn(mouse.delta.ReadValue() * sensitivity, mouse.leftButton.wasPressedThisFrame, keys.escapeKey.isPressed);
            }
            return sample;
        }
#else
        public static Sample Read(float sensitivity)
        {
            const float PixelsInAUnit = 10; // of the Input Manager's mouse axes, as they come
            var sample = new Sample();
            sample.Steer(Input.GetKey(KeyCode.W), Input.GetKey(KeyCode.S), Input.GetKey(KeyCode.A), Input.GetKey(KeyCode.D));
            sample.Press(Buttons.Jump, Input.GetKey(KeyCode.Space), Input.GetKeyDown(KeyCode.Space));
            sample.Press(Buttons.Crouch, Input.GetKey(KeyCode.C), Input.GetKeyDown(KeyCode.C));
            sample.Press(Buttons.Run, Input.GetKey(KeyCode.LeftShift));
            sample.Press(Buttons.Game, Input.GetKey(KeyCode.E), Input.GetKeyDown(KeyCode.E));
            Vector2 moved = new Vector2(Input.GetAxisRaw("Mouse X"), Input.GetAxisRaw("Mouse Y")) * PixelsInAUnit;
            sample.Turn = Turn(moved * sensitivity, Input.GetMouseButtonDown(0), Input.GetKey(KeyCode.Escape));
            return sample;
        }
#endif

        private static Vec2 Turn(Vector2 degrees, bool capture, bool free)
        {
            if (capture || free)
            {
                Cursor.lockState = free ? CursorLockMode.None : CursorLockMode.Locked;
            }
            return Cursor.lockState == CursorLockMode.Locked ? new Vec2(degrees.x, degrees.y) : default;
        }
    }
}
