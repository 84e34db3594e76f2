package org.arnet;

import org.jspecify.annotations.Nullable;

/** An object to be spawned. */
public final class SpawnOptions {
    private final int prefab;
    private long anchor;
    private RigidPose pose = RigidPose.IDENTITY;
    private Vec3 scale = new Vec3(1, 1, 1);
    private byte[] payload = {};
    private Smoothing smoothing = Smoothing.INTERPOLATE;
    private @Nullable String key;
    private boolean forHost;
    private boolean outlivesOwner;
    private boolean ownerWrites;
    private boolean locked;

    /** The prefab is a number of yours that tells the others what to show. */
    public SpawnOptions(int prefab) {
        this.prefab = prefab;
    }

    /** What it hangs from. Default: the session's origin. */
    public SpawnOptions anchor(long value) {
        anchor = value;
        return this;
    }

    /** Relative to the anchor. */
    public SpawnOptions pose(RigidPose value) {
        pose = value;
        return this;
    }

    /** For one that changes, use a field. */
    public SpawnOptions scale(Vec3 value) {
        scale = value;
        return this;
    }

    public SpawnOptions payload(byte[] value) {
        payload = value.clone();
        return this;
    }

    public SpawnOptions smoothing(Smoothing value) {
        smoothing = value;
        return this;
    }

    /** For a part of the scene: every peer may spawn it, and it is made once, for the host. */
    public SpawnOptions key(@Nullable String value) {
        key = value;
        return this;
    }

    /** The host owns it from the start. */
    public SpawnOptions forHost(boolean value) {
        forHost = value;
        return this;
    }

    /** It passes to the host when its owner leaves. Otherwise it goes. */
    public SpawnOptions outlivesOwner(boolean value) {
        outlivesOwner = value;
        return this;
    }

    /** Its owner writes its fields, in place of the host. */
    public SpawnOptions ownerWrites(boolean value) {
        ownerWrites = value;
        return this;
    }

    /** No guest can claim it. It can still be given. */
    public SpawnOptions locked(boolean value) {
        locked = value;
        return this;
    }

    long write(Scratch memory) {
        long at = memory.struct(C.arnet_spawn_options.SIZEOF);
        memory.putInt(at + C.arnet_spawn_options.prefab, prefab);
        memory.putInt(at + C.arnet_spawn_options.flags,
                (forHost ? C.ARNET_OBJECT_FOR_HOST : 0)
                | (outlivesOwner ? C.ARNET_OBJECT_OUTLIVES_OWNER : 0)
                | (ownerWrites ? C.ARNET_OBJECT_OWNER_WRITES : 0)
                | (locked ? C.ARNET_OBJECT_LOCKED : 0));
        memory.putLong(at + C.arnet_spawn_options.anchor, anchor);
        memory.putLong(at + C.arnet_spawn_options.pose, pose.write(memory));
        scale.write(memory, at + C.arnet_spawn_options.scale);
        memory.putBytes(at + C.arnet_spawn_options.payload,
                at + C.arnet_spawn_options.payload_size, payload);
        memory.putInt(at + C.arnet_spawn_options.smoothing, smoothing.getCode());
        memory.putLong(at + C.arnet_spawn_options.key, memory.text(key));
        return at;
    }
}
