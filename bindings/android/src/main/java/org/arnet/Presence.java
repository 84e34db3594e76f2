package org.arnet;

/** Whether a peer is here, or why it is away. */
public enum Presence implements Coded {
    HERE(C.ARNET_PRESENCE_HERE),
    /** Nothing has come from it for the timeout. */
    SILENT(C.ARNET_PRESENCE_SILENT),
    /** It said that its app was about to stop. */
    SUSPENDED(C.ARNET_PRESENCE_SUSPENDED),
    /** From a newer library. */
    UNKNOWN(Integer.MIN_VALUE);

    private static final Presence[] ALL = values();

    private final int code;

    Presence(int code) {
        this.code = code;
    }

    @Override
    public int getCode() {
        return code;
    }

    static Presence of(int code) {
        return Coded.find(ALL, code, UNKNOWN);
    }
}
