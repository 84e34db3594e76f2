package org.arnet;

/** An anchor as it was when you asked. */
public final class SharedAnchor {
    public final long id;
    public final String name;
    /** In the session's frame. */
    public final RigidPose pose;
    public final byte[] data;
    /** Whether this device has a sighting of it. */
    public final boolean isSeen;

    SharedAnchor(long id, Scratch memory, long at) {
        this.id = id;
        name = Native.text(at + C.arnet_anchor_info.name);
        pose = new RigidPose(memory, at + C.arnet_anchor_info.pose);
        data = memory.getBytes(at + C.arnet_anchor_info.data, at + C.arnet_anchor_info.data_size);
        isSeen = memory.getInt(at + C.arnet_anchor_info.seen) != 0;
    }
}
