package org.arnet;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where cameras and objects are. A camera's id is its peer's. */
public final class Poses {
    /** For {@link #setOptions}: everything that has no options of its own. */
    public static final long EVERYTHING = 0;

    private final Call node;

    Poses(Call node) {
        this.node = node;
    }

    /** This device's camera, in its own frame. {@link SharedOrigin} does this for you. */
    public void moveCamera(RigidPose pose) {
        moveCamera(pose, 0);
    }

    /** The same, with the moment at which the pose held, on the node's clock. */
    public void moveCamera(RigidPose pose, long capturedMicros) {
        try (Call call = node.begin()) {
            long captured = Native.unsigned(capturedMicros);
            call.check(C.arnet_camera_move(call.handle, pose.write(call), captured));
        }
    }

    /** The others see the camera jump there. */
    public void teleportCamera(RigidPose pose) {
        try (Call call = node.begin()) {
            call.check(C.arnet_camera_teleport(call.handle, pose.write(call)));
        }
    }

    /** How this node sends its camera, an object while it owns it, or {@link #EVERYTHING}. */
    public void setOptions(long id, PoseOptions options) {
        try (Call call = node.begin()) {
            call.check(C.arnet_set_pose_options(call.handle, id, options.write(call)));
        }
    }

    /** How this node shows an object or a peer's camera. */
    public void setSmoothing(long id, Smoothing smoothing) {
        try (Call call = node.begin()) {
            call.check(C.arnet_set_smoothing(call.handle, id, smoothing.getCode()));
        }
    }

    /** Every camera that has a pose, and then every object, smoothed for this moment. */
    public List<PoseSample> sampleAll() {
        try (Call call = node.begin()) {
            // Sampling consumes the news of a teleport, so there must be room at the first try.
            int room = C.arnet_get_peers(call.handle, 0, 0)
                    + C.arnet_get_objects(call.handle, 0, 0);
            int stride = C.arnet_pose_sample.SIZEOF;
            long at = call.array(room, stride);
            int count = call.check(C.arnet_sample_poses(call.handle, at, room, stride));
            return call.list(at, Math.min(count, room), stride, PoseSample::new);
        }
    }

    /** Null if there is no such thing, or it is a camera that has had no pose. */
    public @Nullable PoseSample sample(long id) {
        try (Call call = node.begin()) {
            int size = C.arnet_pose_sample.SIZEOF;
            long at = call.allocate(size);
            boolean found = Call.found(C.arnet_sample_pose(call.handle, id, at, size));
            return found ? new PoseSample(call, at) : null;
        }
    }
}
