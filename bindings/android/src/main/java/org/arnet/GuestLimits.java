package org.arnet;

/**
 * What each guest may use. Of things, the default is half of what a session holds, and more is
 * answered by {@link WorldEvent.Denied}. To allow none, withhold the right. One that has not been
 * set reads as 0.
 */
public final class GuestLimits {
    public static final int UNLIMITED = C.ARNET_UNLIMITED;

    /** As arnet_limits has them, after its size. */
    private final int[] members = new int[C.arnet_limits.SIZEOF / Integer.BYTES];

    public GuestLimits objects(int most) {
        return set(C.arnet_limits.objects, most);
    }

    public GuestLimits strokes(int most) {
        return set(C.arnet_limits.strokes, most);
    }

    public GuestLimits strokePoints(int most) {
        return set(C.arnet_limits.points, most);
    }

    public GuestLimits fields(int most) {
        return set(C.arnet_limits.fields, most);
    }

    public GuestLimits fieldBytes(int most) {
        return set(C.arnet_limits.field_bytes, most);
    }

    public GuestLimits anchors(int most) {
        return set(C.arnet_limits.anchors, most);
    }

    public GuestLimits blobs(int most) {
        return set(C.arnet_limits.blobs, most);
    }

    public GuestLimits blobBytes(int most) {
        return set(C.arnet_limits.blob_bytes, most);
    }

    /** Above it, reliable ones wait at their sender, and the rest are dropped. Default 250,000. */
    public GuestLimits messagesPerSecond(int most) {
        return set(C.arnet_limits.message_rate, most);
    }

    /** The same. Default: unlimited. */
    public GuestLimits bytesPerSecond(int most) {
        return set(C.arnet_limits.byte_rate, most);
    }

    /** Of its unfinished messages, at the host. Default 32 MiB. */
    public GuestLimits bufferedBytes(int most) {
        return set(C.arnet_limits.buffered_bytes, most);
    }

    public int getObjects() {
        return members[C.arnet_limits.objects / Integer.BYTES];
    }

    public int getStrokes() {
        return members[C.arnet_limits.strokes / Integer.BYTES];
    }

    public int getStrokePoints() {
        return members[C.arnet_limits.points / Integer.BYTES];
    }

    public int getFields() {
        return members[C.arnet_limits.fields / Integer.BYTES];
    }

    public int getFieldBytes() {
        return members[C.arnet_limits.field_bytes / Integer.BYTES];
    }

    public int getAnchors() {
        return members[C.arnet_limits.anchors / Integer.BYTES];
    }

    public int getBlobs() {
        return members[C.arnet_limits.blobs / Integer.BYTES];
    }

    public int getBlobBytes() {
        return members[C.arnet_limits.blob_bytes / Integer.BYTES];
    }

    public int getMessagesPerSecond() {
        return members[C.arnet_limits.message_rate / Integer.BYTES];
    }

    public int getBytesPerSecond() {
        return members[C.arnet_limits.byte_rate / Integer.BYTES];
    }

    public int getBufferedBytes() {
        return members[C.arnet_limits.buffered_bytes / Integer.BYTES];
    }

    private GuestLimits set(int offset, int most) {
        if (most <= 0 && most != UNLIMITED) {
            throw new ArnetException(ErrorCode.INVALID_ARGUMENT, "a limit is at least 1");
        }
        members[offset / Integer.BYTES] = most;
        return this;
    }

    static GuestLimits read(Scratch memory, long at) {
        GuestLimits limits = new GuestLimits();
        for (int i = 1; i < limits.members.length; i++) {
            limits.members[i] = memory.getInt(at + (long) i * Integer.BYTES);
        }
        return limits;
    }

    long write(Scratch memory) {
        long at = memory.struct(C.arnet_limits.SIZEOF);
        for (int i = 1; i < members.length; i++) {
            memory.putInt(at + (long) i * Integer.BYTES, members[i]);
        }
        return at;
    }
}
