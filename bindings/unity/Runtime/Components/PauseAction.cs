#nullable enable

namespace Arnet
{
    /// <summary>What a <see cref="SessionManager"/> does as its app is paused.</summary>
    public enum PauseAction
    {
        /// <summary>The others see this peer as away at once, and a host hands over first.</summary>
        Suspend,
        /// <summary>The same, but a host keeps its role, and is waited for through the grace period.</summary>
        SuspendAndKeepHosting,
        /// <summary>The others notice at the timeout, and then replace a host.</summary>
        Nothing,
    }
}
