package org.arnet;

import org.jspecify.annotations.Nullable;

/** Objects: things that any peer spawns and everyone sees. Each has one owner, who moves it. */
public final class SharedObjects {
    private final Call node;

    SharedObjects(Call node) {
        this.node = node;
    }

    /** The id that the object with this key has, in every session. */
    public static long idOf(String key) {
        try (Scratch memory = Scratch.ofThread()) {
            return C.arnet_object_id(memory.text(key));
        }
    }

    /** Returns its id. It exists here at once, and everyone gets {@link WorldEvent.Spawned}. */
    public long spawn(SpawnOptions options) {
        try (Call call = node.begin()) {
            long id = call.allocate(Long.BYTES);
            call.check(C.arnet_spawn(call.handle, options.write(call), id));
            return call.getLong(id);
        }
    }

    /** Its owner or the host. The host decides this, a claim and a gift: an event follows. */
    public void despawn(long object) {
        try (Call call = node.begin()) {
            call.check(C.arnet_despawn(call.handle, object));
        }
    }

    /** Of several who claim at once, one gets it and the others {@link WorldEvent.Denied}. */
    public void claim(long object) {
        try (Call call = node.begin()) {
            call.check(C.arnet_claim(call.handle, object));
        }
    }

    /** Its owner or the host. Give it to {@link To#HOST} to let go. */
    public void give(long object, int peer) {
        try (Call call = node.begin()) {
            call.check(C.arnet_give(call.handle, object, peer));
        }
    }

    /** Owner only. The pose is relative to the object's anchor. */
    public void move(long object, RigidPose pose) {
        try (Call call = node.begin()) {
            call.check(C.arnet_object_move(call.handle, object, pose.write(call)));
        }
    }

    /** The same, but the object jumps, and hangs from `anchor` from now on. */
    public void teleport(long object, long anchor, RigidPose pose) {
        try (Call call = node.begin()) {
            call.check(C.arnet_object_teleport(call.handle, object, anchor, pose.write(call)));
        }
    }

    public @Nullable SharedObject find(long object) {
        try (Call call = node.begin()) {
            long at = call.struct(C.arnet_object_info.SIZEOF);
            boolean found = Call.found(C.arnet_get_object(call.handle, object, at));
            return found ? new SharedObject(object, call, at) : null;
        }
    }

    public long[] getIds() {
        try (Call call = node.begin()) {
            return call.longs(C::arnet_get_objects);
        }
    }
}
