package org.arnet;

/** An object as it was when you asked. {@link SpawnOptions} explains its members. */
public final class SharedObject {
    public final long id;
    public final int prefab;
    public final int owner;
    public final long anchor;
    /** The newest, unsmoothed, relative to the anchor. */
    public final RigidPose pose;
    public final Vec3 scale;
    public final Smoothing smoothing;
    public final byte[] payload;
    /** "" if it has none. */
    public final String key;
    public final boolean forHost;
    public final boolean outlivesOwner;
    public final boolean ownerWrites;
    public final boolean locked;

    SharedObject(long id, Scratch memory, long at) {
        this.id = id;
        prefab = memory.getInt(at + C.arnet_object_info.prefab);
        owner = memory.getInt(at + C.arnet_object_info.owner);
        anchor = memory.getLong(at + C.arnet_object_info.anchor);
        pose = new RigidPose(memory, at + C.arnet_object_info.pose);
        scale = new Vec3(memory, at + C.arnet_object_info.scale);
        smoothing = Smoothing.of(memory.getInt(at + C.arnet_object_info.smoothing));
        payload = memory.getBytes(
                at + C.arnet_object_info.payload, at + C.arnet_object_info.payload_size);
        key = Native.text(memory.getLong(at + C.arnet_object_info.key));
        int flags = memory.getInt(at + C.arnet_object_info.flags);
        forHost = (flags & C.ARNET_OBJECT_FOR_HOST) != 0;
        outlivesOwner = (flags & C.ARNET_OBJECT_OUTLIVES_OWNER) != 0;
        ownerWrites = (flags & C.ARNET_OBJECT_OWNER_WRITES) != 0;
        locked = (flags & C.ARNET_OBJECT_LOCKED) != 0;
    }
}
