using System;
using System.Runtime.InteropServices;

namespace Amble.Interop
{
    /// <summary>Something in the C library, which is freed when this is disposed or collected.</summary>
    public abstract class NumberedHandle : SafeHandle
    {
        // A pointer may have only 32 bits, so the base class holds a stand-in. Numbers have generations, so a call
        // that loses a race with Dispose fails cleanly, and needs no count of references.
        private protected readonly ulong _number;

        private protected NumberedHandle(ulong number) : base(IntPtr.Zero, ownsHandle: true)
        {
            _number = number;
            SetHandle(new IntPtr(number == 0 ? 0 : 1));
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal ulong Number => IsClosed ? throw new ObjectDisposedException(GetType().Name) : _number;
    }

    /// <summary>An object in an engine, for <see cref="Calls"/>.</summary>
    public sealed class Handle : NumberedHandle
    {
        private readonly ulong _engineNumber;

        internal Handle(AmbleEngine engine, ulong number) : base(number) => (Engine, _engineNumber) = (engine, engine.Number);

        public AmbleEngine Engine { get; }

        protected override void Dispose(bool disposing)
        {
            if (disposing)
            {
                Engine.Inputs.EndRun(); // a loop may still step this world
            }
            base.Dispose(disposing);
        }

        protected override bool ReleaseHandle()
        {
            _ = Border.amble_dispose(_engineNumber, _number); // it fails only if the engine has gone, and this with it
            return true;
        }
    }
}
