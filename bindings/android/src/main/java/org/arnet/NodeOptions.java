package org.arnet;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How to make a {@link Node}. */
public final class NodeOptions {
    private final String appId;
    private @Nullable String name;
    private byte @Nullable [] identitySecret;
    private long timeoutMicros;
    private long graceMicros;
    private boolean neverSucceeds;
    private long sendLimit;
    private long backlogLimit;
    private long memoryBudget;

    /** Nodes meet only if their app ids are equal. */
    public NodeOptions(String appId) {
        this.appId = Objects.requireNonNull(appId);
    }

    /** How this peer appears in the roster. At most {@link Limits#NAME} bytes. */
    public NodeOptions name(@Nullable String value) {
        name = value;
        return this;
    }

    /** From {@link Node#getIdentitySecret} on an earlier run. Default: a new identity. */
    public NodeOptions identitySecret(byte[] value) {
        if (value.length != C.ARNET_KEY_SIZE) {
            throw new ArnetException(ErrorCode.INVALID_ARGUMENT, "a secret is 32 bytes");
        }
        identitySecret = value.clone();
        return this;
    }

    /** Silence after which a peer is away, a host is replaced or a join fails. Default 10 s. */
    public NodeOptions timeoutMicros(long value) {
        timeoutMicros = Native.unsigned(value);
        return this;
    }

    /** How much longer this node waits for a peer that is away; 0 for not at all. Default 60 s. */
    public NodeOptions graceMicros(long value) {
        graceMicros = value == 0 ? C.ARNET_NO_GRACE : Native.unsigned(value);
        return this;
    }

    /** As a guest it never becomes the host, and the host does not pass its address on. */
    public NodeOptions neverSucceeds(boolean value) {
        neverSucceeds = value;
        return this;
    }

    /** Reliable bytes that may wait on a channel before sends are refused. Default 65 MiB. */
    public NodeOptions sendLimit(long value) {
        sendLimit = Native.unsigned(value);
        return this;
    }

    /** Bytes that a guest may fall behind before the host drops it. Default 160 MiB. */
    public NodeOptions backlogLimit(long value) {
        backlogLimit = Native.unsigned(value);
        return this;
    }

    /** All that the node buffers, for all peers. Default 256 MiB. */
    public NodeOptions memoryBudget(long value) {
        memoryBudget = Native.unsigned(value);
        return this;
    }

    long write(Scratch memory) {
        long at = memory.struct(C.arnet_node_options.SIZEOF);
        memory.putLong(at + C.arnet_node_options.app_id, memory.text(appId));
        memory.putLong(at + C.arnet_node_options.name, memory.text(name));
        memory.putLong(at + C.arnet_node_options.identity_secret,
                identitySecret == null ? 0 : memory.bytes(identitySecret));
        memory.putLong(at + C.arnet_node_options.timeout, timeoutMicros);
        memory.putLong(at + C.arnet_node_options.grace, graceMicros);
        memory.putInt(at + C.arnet_node_options.flags,
                neverSucceeds ? C.ARNET_NODE_NEVER_SUCCEEDS : 0);
        memory.putLong(at + C.arnet_node_options.send_limit, sendLimit);
        memory.putLong(at + C.arnet_node_options.backlog_limit, backlogLimit);
        memory.putLong(at + C.arnet_node_options.memory_budget, memoryBudget);
        return at;
    }
}
