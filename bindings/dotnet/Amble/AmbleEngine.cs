using System;
using Amble.Interop;

namespace Amble
{
    /// <summary>
    /// Where objects live. Calls on one engine take turns, so give each thread that steps a world an engine of its own.
    /// Most games need only <see cref="Shared"/>.
    /// </summary>
    public sealed class AmbleEngine : NumberedHandle
    {
        private static readonly Lazy<AmbleEngine> s_shared = new(() => new AmbleEngine());

        public AmbleEngine() : base(Open()) { }

        /// <summary>The engine of whatever is made without naming one.</summary>
        public static AmbleEngine Shared => s_shared.Value;

        /// <summary>How many objects are in it.</summary>
        public int ObjectCount => (int)Calls.CountObjects(this);

        internal InputQueue Inputs { get; } = new();

        /// <summary>Every call starts by asking for it.</summary>
        internal new ulong Number
        {
            get
            {
                Inputs.EndRun();
                return base.Number;
            }
        }

        protected override void Dispose(bool disposing)
        {
            if (disposing)
            {
                Inputs.EndRun();
            }
            base.Dispose(disposing);
        }

        protected override bool ReleaseHandle() => Border.amble_engine_dispose(_number) == 0;

        private static unsafe ulong Open()
        {
            ulong number;
            Border.Check(Border.amble_engine_new(Calls.Digest, &number));
            return number;
        }
    }

    /// <summary>Something that holds memory in an engine until it is disposed or, failing that, collected.</summary>
    public abstract class NativeObject : IDisposable
    {
        private protected NativeObject(Handle handle) => Handle = handle;

        /// <summary>For what only <see cref="Calls"/> offers.</summary>
        public Handle Handle { get; }

        public bool IsDisposed => Handle.IsClosed;

        /// <summary>Frees the memory now. Objects that use this one keep working.</summary>
        public virtual void Dispose() => Handle.Dispose();

        internal static Handle HandleOf(NativeObject argument, string name) => Border.NotNull(argument, name).Handle;
    }

    public enum Failure
    {
        /// <summary>An argument is not acceptable, or the call cannot be made now.</summary>
        Refused = 1,
        /// <summary>An object is of another engine, or of the wrong kind.</summary>
        BadHandle = 2,
        /// <summary>A bug in amble, or in an ability of your own.</summary>
        Panic = 4,
    }

    /// <summary>What amble throws. The message names the cause, and the engine is still usable.</summary>
    public sealed class AmbleException : Exception
    {
        public AmbleException(Failure failure, string message) : base(message) => Failure = failure;

        public Failure Failure { get; }
    }
}
