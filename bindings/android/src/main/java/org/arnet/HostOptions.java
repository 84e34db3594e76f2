package org.arnet;

import org.jspecify.annotations.Nullable;

/** How to host a session. */
public final class HostOptions {
    private @Nullable String code;
    private boolean open;
    private boolean approveJoins;
    private boolean noMigration;
    private int maxPeers;
    private int withheldRights;

    /** Letter case, spaces and hyphens are ignored. Default: six random characters. */
    public HostOptions code(@Nullable String value) {
        code = value;
        return this;
    }

    /** No code: anyone may join, and links are encrypted but not authenticated. */
    public HostOptions open(boolean value) {
        open = value;
        return this;
    }

    /** Each joiner raises {@link Event.JoinRequest}, and waits for your answer. */
    public HostOptions approveJoins(boolean value) {
        approveJoins = value;
        return this;
    }

    /** No guest ever hosts, or learns another's address. They rejoin a host that restarts. */
    public HostOptions noMigration(boolean value) {
        noMigration = value;
        return this;
    }

    /** The host counted. Default 16. */
    public HostOptions maxPeers(int value) {
        maxPeers = value;
        return this;
    }

    /** The {@link Rights} that a guest who needs no approval starts without. */
    public HostOptions withheldRights(int value) {
        withheldRights = value;
        return this;
    }

    long write(Scratch memory) {
        long at = memory.struct(C.arnet_host_options.SIZEOF);
        memory.putInt(at + C.arnet_host_options.flags,
                (open ? C.ARNET_HOST_OPEN : 0)
                | (approveJoins ? C.ARNET_HOST_APPROVE_JOINS : 0)
                | (noMigration ? C.ARNET_HOST_NO_MIGRATION : 0));
        memory.putLong(at + C.arnet_host_options.code, memory.text(code));
        memory.putInt(at + C.arnet_host_options.max_peers, maxPeers);
        memory.putInt(at + C.arnet_host_options.withheld_rights, withheldRights);
        return at;
    }
}
