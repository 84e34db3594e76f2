package org.arnet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts this device into the session's frame by a marker that everyone sees, and publishes its
 * camera and its {@link Localization}. {@link ArCoreOrigin} feeds it from ARCore. Poses are in the
 * device's frame. Use it from one thread.
 */
public final class SharedOrigin {
    private static final int SIGHTINGS_FOR_STABLE = 10;

    private static final class Marker {
        final long anchor;
        final PoseAverage average = new PoseAverage();
        /** As the tracker last gave it. */
        @Nullable RigidPose latest;

        Marker(long anchor) {
            this.anchor = anchor;
        }
    }

    private final Node node;
    private final Map<String, Marker> markers = new LinkedHashMap<>();

    /** The marker of this name is the session's origin. */
    public SharedOrigin(Node node, String marker) {
        this.node = Objects.requireNonNull(node);
        addMarker(marker, Anchors.ORIGIN);
    }

    /** A further marker, for a large place. It counts while the session has that anchor. */
    public void addMarker(String marker, long anchor) {
        markers.put(Objects.requireNonNull(marker), new Marker(anchor));
    }

    /** The camera sees a marker here. One that was not added is passed over. */
    public void sighted(String marker, RigidPose pose) {
        Marker known = markers.get(marker);
        if (known != null) {
            known.latest = pose.normalized();
            known.average.add(known.latest);
        }
    }

    /** The marker is out of sight, and the tracker now reckons that it is here. */
    public void corrected(String marker, RigidPose pose) {
        Marker known = markers.get(marker);
        if (known != null && known.latest != null && !pose.equals(known.latest)) {
            known.average.shift(pose.compose(known.latest.inverse()));
            known.latest = pose;
        }
    }

    /** The averaged pose of a marker; null until it is seen. */
    public @Nullable RigidPose getPose(String marker) {
        Marker known = markers.get(marker);
        return known == null ? null : known.average.get();
    }

    /**
     * Call it once a frame, with the camera's pose, or null while tracking is lost. Returns the
     * state. Outside a session it publishes nothing, and what it has learned serves the next.
     */
    public Localization update(@Nullable RigidPose camera) {
        // One turn, so that another thread cannot end the session in the middle.
        try (Call turn = node.access.begin()) {
            List<Marker> usable = new ArrayList<>();
            int sightings = 0;
            for (Marker marker : markers.values()) {
                if (marker.average.count() > 0 && node.anchors.locate(marker.anchor) != null) {
                    usable.add(marker);
                    sightings = Math.max(sightings, marker.average.count());
                }
            }
            Localization state = stateOf(sightings, camera != null);
            if (node.session.getState() == SessionState.IN_SESSION) {
                publish(state, usable, camera);
            }
            return state;
        }
    }

    private static Localization stateOf(int sightings, boolean tracking) {
        if (sightings == 0) {
            return Localization.LOCALIZING;
        }
        if (!tracking) {
            return Localization.LIMITED;
        }
        return sightings < SIGHTINGS_FOR_STABLE ? Localization.STABILIZING : Localization.STABLE;
    }

    /** The state goes first, or the first sighting would make it STABLE. */
    private void publish(Localization state, List<Marker> usable, @Nullable RigidPose camera) {
        node.anchors.setLocalization(state);
        for (Marker marker : usable) {
            node.anchors.seen(marker.anchor, marker.average.get());
        }
        if (camera != null && !usable.isEmpty()) {
            node.poses.moveCamera(camera);
        }
    }
}
