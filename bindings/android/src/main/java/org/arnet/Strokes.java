package org.arnet;

import org.jspecify.annotations.Nullable;

/** Lines drawn in space, which the others see grow. Points are three floats each. */
public final class Strokes {
    private final Call node;

    Strokes(Call node) {
        this.node = node;
    }

    /** Returns its id. */
    public long begin(StrokeOptions options) {
        try (Call call = node.begin()) {
            long id = call.allocate(Long.BYTES);
            call.check(C.arnet_stroke_begin(call.handle, options.write(call), id));
            return call.getLong(id);
        }
    }

    /** Adds points, relative to the stroke's anchor. They are rounded to 1 mm. */
    public void append(long stroke, float... points) {
        try (Call call = node.begin()) {
            int count = RigidPose.countPoints(points);
            call.check(C.arnet_stroke_append(call.handle, stroke, call.floats(points), count));
        }
    }

    public void end(long stroke) {
        try (Call call = node.begin()) {
            call.check(C.arnet_stroke_end(call.handle, stroke));
        }
    }

    /** Its author or the host. */
    public void erase(long stroke) {
        try (Call call = node.begin()) {
            call.check(C.arnet_stroke_erase(call.handle, stroke));
        }
    }

    public @Nullable Stroke find(long stroke) {
        try (Call call = node.begin()) {
            long at = call.struct(C.arnet_stroke_info.SIZEOF);
            boolean found = Call.found(C.arnet_get_stroke(call.handle, stroke, at));
            return found ? new Stroke(stroke, call, at) : null;
        }
    }

    /** Its points from `first` on; none if the stroke is gone. */
    public float[] getPoints(long stroke, int first) {
        Native.unsigned(first);
        try (Call call = node.begin()) {
            long info = call.struct(C.arnet_stroke_info.SIZEOF);
            boolean found = Call.found(C.arnet_get_stroke(call.handle, stroke, info));
            int room = found ? call.getInt(info + C.arnet_stroke_info.point_count) - first : 0;
            if (room <= 0) {
                return new float[0];
            }
            long at = call.array(room, 3 * Float.BYTES);
            int count = call.check(C.arnet_get_stroke_points(call.handle, stroke, first, at, room));
            return call.getFloats(at, 3 * count);
        }
    }

    /** In the order in which this node learned of them. */
    public long[] getIds() {
        try (Call call = node.begin()) {
            return call.longs(C::arnet_get_strokes);
        }
    }
}
