package org.arnet;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs a node whose app has no more frames, until the others know of its suspension or it has
 * left. The library bounds both. Events stay in the node, for the app's own thread.
 */
final class WindDown {
    /** A node with events waiting is always due, so it cannot be slept on. */
    private static final long TURN_NANOS = 5_000_000;

    private final Call node;
    /** Guarded by the node's gate. */
    private @Nullable Thread thread;

    WindDown(Call node) {
        this.node = node;
    }

    void begin(boolean keepHosting) {
        node.gate.enter();
        try {
            // Outside a session this fails, and there is nobody to tell.
            C.arnet_suspend(node.handle, keepHosting ? C.ARNET_SUSPEND_KEEP_HOSTING : 0);
            if (thread == null && isUnderWay()) {
                thread = new Thread(this::run, "arnet-pause");
                thread.setDaemon(true);
                thread.start();
            }
        } finally {
            node.gate.exit();
        }
    }

    void undo() {
        node.gate.enter();
        try {
            thread = null;
            C.arnet_resume(node.handle);
        } finally {
            node.gate.exit();
        }
    }

    private void run() {
        while (takeTurn()) {
            LockSupport.parkNanos(TURN_NANOS);
        }
    }

    private boolean takeTurn() {
        node.gate.enter();
        try {
            if (thread != Thread.currentThread()) {
                return false;
            }
            C.arnet_receive(node.handle);
            C.arnet_flush(node.handle);
            thread = isUnderWay() ? thread : null;
            return thread != null;
        } finally {
            node.gate.exit();
        }
    }

    /** To the library, a closed node is an idle one. */
    private boolean isUnderWay() {
        int state = C.arnet_state(node.handle);
        if (state != C.ARNET_STATE_IN_SESSION) {
            return state == C.ARNET_STATE_LEAVING;
        }
        try (Call call = node.begin()) {
            long self = call.struct(C.arnet_peer_info.SIZEOF);
            C.arnet_get_peer(call.handle, C.arnet_self_id(call.handle), self);
            return call.getInt(self + C.arnet_peer_info.presence) != C.ARNET_PRESENCE_SUSPENDED;
        }
    }
}
