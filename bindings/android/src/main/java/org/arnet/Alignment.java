package org.arnet;

import java.util.List;

/**
 * A common origin, found from things that two devices have both measured. Each function takes them
 * as this device measured them, and as they are in the session.
 */
public final class Alignment {
    /** A place on a path, at a time on a clock that both share. */
    public static final class TimedPoint {
        public final long timeMicros;
        public final Vec3 position;

        public TimedPoint(long timeMicros, Vec3 position) {
            this.timeMicros = Native.unsigned(timeMicros);
            this.position = position;
        }
    }

    /** The input fixes no answer. */
    public static final class DegenerateException extends ArnetException {
        private static final long serialVersionUID = 1;

        public final Degeneracy degeneracy;
        public final int pairs;

        DegenerateException(int cause, int pairs) {
            super(ErrorCode.DEGENERATE, Native.text(C.arnet_degenerate_text(cause)));
            degeneracy = Degeneracy.of(cause);
            this.pairs = pairs;
        }
    }

    /** The session's origin in this device's frame, for {@link Anchors#seen}. */
    public final RigidPose pose;
    public final int pairs;
    /** The pairs that were used. */
    public final int inliers;
    /** Metres left between the used pairs. Check it: points that do not match still have a fit. */
    public final double rmse;
    /** Degrees by which the turn is uncertain. */
    public final float angleError;

    private Alignment(int result, Scratch memory, long at) {
        pairs = memory.getInt(at + C.arnet_alignment.pairs);
        if (result == C.ARNET_ERROR_DEGENERATE) {
            throw new DegenerateException(memory.getInt(at + C.arnet_alignment.cause), pairs);
        }
        ArnetException.check(result, "numbers must be finite, within 1,000 km, and times in order");
        pose = new RigidPose(memory, at + C.arnet_alignment.pose);
        inliers = memory.getInt(at + C.arnet_alignment.inliers);
        rmse = memory.getDouble(at + C.arnet_alignment.rmse);
        angleError = memory.getFloat(at + C.arnet_alignment.angle_error);
    }

    /** From one marker's pose, as both see it. */
    public static Alignment ofMarker(RigidPose device, RigidPose session, AlignOptions options) {
        try (Scratch memory = Scratch.ofThread()) {
            long at = memory.struct(C.arnet_alignment.SIZEOF);
            int result = C.arnet_align_marker(
                    device.write(memory), session.write(memory), options.write(memory), at);
            return new Alignment(result, memory, at);
        }
    }

    /** From places that both have tapped, three floats each, in the same order. */
    public static Alignment ofPoints(float[] device, float[] session, AlignOptions options) {
        if (device.length != session.length) {
            throw new ArnetException(ErrorCode.INVALID_ARGUMENT, "the points must come in pairs");
        }
        try (Scratch memory = Scratch.ofThread()) {
            long at = memory.struct(C.arnet_alignment.SIZEOF);
            int result = C.arnet_align_points(memory.floats(device), memory.floats(session),
                    RigidPose.countPoints(device), options.write(memory), at);
            return new Alignment(result, memory, at);
        }
    }

    /** From one path as both tracked it, such as two phones carried together. */
    public static Alignment ofTrajectories(
            List<TimedPoint> device, List<TimedPoint> session, AlignOptions options) {
        TimedPoint[] ours = device.toArray(new TimedPoint[0]);
        TimedPoint[] theirs = session.toArray(new TimedPoint[0]);
        try (Scratch memory = Scratch.ofThread()) {
            long at = memory.struct(C.arnet_alignment.SIZEOF);
            int result = C.arnet_align_trajectories(write(memory, ours), ours.length,
                    write(memory, theirs), theirs.length, C.arnet_timed_point.SIZEOF,
                    options.write(memory), at);
            return new Alignment(result, memory, at);
        }
    }

    private static long write(Scratch memory, TimedPoint[] path) {
        long array = memory.array(path.length, C.arnet_timed_point.SIZEOF);
        for (int i = 0; i < path.length; i++) {
            long at = array + (long) i * C.arnet_timed_point.SIZEOF;
            memory.putLong(at + C.arnet_timed_point.time, path[i].timeMicros);
            path[i].position.write(memory, at + C.arnet_timed_point.position);
        }
        return array;
    }
}
