package org.arnet;

import org.jspecify.annotations.Nullable;

/** The mean of a marker's recent sightings, which passes over strays and follows real jumps. */
final class PoseAverage {
    /** Beyond this many, older sightings fade. */
    private static final int WINDOW = 30;
    private static final double STRAY_METRES = 0.05;
    /** Quaternions this alike are 5 degrees apart. */
    private static final double STRAY_COSINE = Math.cos(Math.toRadians(5) / 2);
    /** So many strays in a row that agree are no noise: tracking has been corrected. */
    private static final int STRAYS_FOR_A_JUMP = 3;

    private @Nullable RigidPose mean;
    private int count;
    private RigidPose stray = RigidPose.IDENTITY;
    private int strays;

    @Nullable RigidPose get() {
        return mean;
    }

    /** How many sightings agree, since the first or the latest jump. */
    int count() {
        return count;
    }

    void add(RigidPose sighting) {
        if (mean != null && isNear(mean, sighting)) {
            count = Math.min(count + 1, WINDOW);
            mean = blend(mean, sighting, 1f / count);
            strays = 0;
            return;
        }
        strays = strays > 0 && isNear(stray, sighting) ? strays + 1 : 1;
        stray = blend(stray, sighting, 1f / strays);
        if (mean == null || strays == STRAYS_FOR_A_JUMP) {
            mean = stray;
            count = strays;
            strays = 0;
        }
    }

    /** Moves the mean as the device's frame has moved. */
    void shift(RigidPose correction) {
        if (mean != null) {
            mean = correction.compose(mean);
        }
        strays = 0; // They are in the frame of before.
    }

    private static boolean isNear(RigidPose a, RigidPose b) {
        double metres = Math.hypot(a.position.x - b.position.x,
                Math.hypot(a.position.y - b.position.y, a.position.z - b.position.z));
        return metres < STRAY_METRES && Math.abs(dot(a.rotation, b.rotation)) > STRAY_COSINE;
    }

    private static float dot(Quat a, Quat b) {
        return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    }

    private static RigidPose blend(RigidPose from, RigidPose to, float share) {
        float rest = 1 - share;
        Vec3 p = from.position;
        Vec3 q = to.position;
        Quat a = from.rotation;
        Quat b = to.rotation;
        // A quaternion and its negative are one rotation.
        float turn = dot(a, b) < 0 ? -share : share;
        return new RigidPose(
                new Vec3(p.x * rest + q.x * share, p.y * rest + q.y * share,
                        p.z * rest + q.z * share),
                new Quat(a.x * rest + b.x * turn, a.y * rest + b.y * turn, a.z * rest + b.z * turn,
                        a.w * rest + b.w * turn)).normalized();
    }
}
