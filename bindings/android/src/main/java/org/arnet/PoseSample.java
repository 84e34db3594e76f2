package org.arnet;

/** Where to show a camera or an object now. */
public final class PoseSample {
    public final long id;
    public final int owner;
    /** In this device's frame: draw it here. */
    public final RigidPose pose;
    public final long anchor;
    /** Relative to the anchor. */
    public final RigidPose local;
    /** The moment shown, in session time. */
    public final long atMicros;
    public final boolean isCamera;
    /** Yours: the pose that you last gave, unsmoothed. */
    public final boolean isOwn;
    public final boolean isResting;
    public final boolean isExtrapolated;
    /** It has jumped since it was last sampled: cut trails here. */
    public final boolean isTeleported;
    /** Its anchor does not exist, so `pose` is only `local`. */
    public final boolean isUnplaced;

    PoseSample(Scratch memory, long at) {
        id = memory.getLong(at + C.arnet_pose_sample.id);
        owner = memory.getInt(at + C.arnet_pose_sample.owner);
        pose = new RigidPose(memory, at + C.arnet_pose_sample.pose);
        anchor = memory.getLong(at + C.arnet_pose_sample.anchor);
        local = new RigidPose(memory, at + C.arnet_pose_sample.local);
        atMicros = memory.getLong(at + C.arnet_pose_sample.at);
        int flags = memory.getInt(at + C.arnet_pose_sample.flags);
        isCamera = (flags & C.ARNET_SAMPLE_CAMERA) != 0;
        isOwn = (flags & C.ARNET_SAMPLE_OWN) != 0;
        isResting = (flags & C.ARNET_SAMPLE_RESTING) != 0;
        isExtrapolated = (flags & C.ARNET_SAMPLE_EXTRAPOLATED) != 0;
        isTeleported = (flags & C.ARNET_SAMPLE_TELEPORTED) != 0;
        isUnplaced = (flags & C.ARNET_SAMPLE_UNPLACED) != 0;
    }
}
