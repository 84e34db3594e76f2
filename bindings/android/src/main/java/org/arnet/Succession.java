package org.arnet;

/** How a host came to be one. */
public enum Succession implements Coded {
    HANDOVER(C.ARNET_SUCCESSION_HANDOVER),
    /** Or a takeover. The world is the successor's copy. */
    ELECTION(C.ARNET_SUCCESSION_ELECTION),
    /** A new session at the old address, with the same code. */
    RESTART(C.ARNET_SUCCESSION_RESTART),
    /** From a newer library. */
    UNKNOWN(Integer.MIN_VALUE);

    private static final Succession[] ALL = values();

    private final int code;

    Succession(int code) {
        this.code = code;
    }

    @Override
    public int getCode() {
        return code;
    }

    static Succession of(int code) {
        return Coded.find(ALL, code, UNKNOWN);
    }
}
