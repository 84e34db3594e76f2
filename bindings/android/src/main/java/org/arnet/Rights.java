package org.arnet;

/** What a guest may do, as bits. */
public final class Rights {
    public static final int NONE = C.ARNET_RIGHTS_NONE;
    public static final int SEND_TO_HOST = C.ARNET_RIGHT_SEND_TO_HOST;
    public static final int SEND_TO_GUESTS = C.ARNET_RIGHT_SEND_TO_GUESTS;
    public static final int SPAWN = C.ARNET_RIGHT_SPAWN;
    /** Also for an object with a key. */
    public static final int SPAWN_FOR_HOST = C.ARNET_RIGHT_SPAWN_FOR_HOST;
    public static final int CLAIM = C.ARNET_RIGHT_CLAIM;
    public static final int DRAW = C.ARNET_RIGHT_DRAW;
    public static final int SET_ANCHORS = C.ARNET_RIGHT_SET_ANCHORS;
    public static final int PUT_BLOBS = C.ARNET_RIGHT_PUT_BLOBS;
    /** To succeed the host, and then be trusted as one. */
    public static final int HOST = C.ARNET_RIGHT_HOST;
    public static final int ALL = C.ARNET_RIGHTS_ALL;

    private Rights() {}
}
