package org.arnet;

/** A node's place in a {@link Simulator}, with one link up to the network and one down. */
public final class Station {
    /** Counts of datagrams since the station was made. */
    public static final class Stats {
        public final long sent;
        public final long bytesSent;
        public final long duplicated;
        public final long dropped;
        /** Of the dropped, by a full queue or buffer. */
        public final long overflowed;
        public final long delivered;
        public final long bytesDelivered;
        /** Bluetooth values that its radio took. */
        public final long valuesSent;
        public final long subscribedAtMicros;

        Stats(Scratch memory, long at) {
            sent = memory.getLong(at + C.arnet_sim_stats.sent);
            bytesSent = memory.getLong(at + C.arnet_sim_stats.bytes_sent);
            duplicated = memory.getLong(at + C.arnet_sim_stats.duplicated);
            dropped = memory.getLong(at + C.arnet_sim_stats.dropped);
            overflowed = memory.getLong(at + C.arnet_sim_stats.overflowed);
            delivered = memory.getLong(at + C.arnet_sim_stats.delivered);
            bytesDelivered = memory.getLong(at + C.arnet_sim_stats.bytes_delivered);
            valuesSent = memory.getLong(at + C.arnet_sim_stats.values_sent);
            subscribedAtMicros = memory.getLong(at + C.arnet_sim_stats.subscribed_at);
        }
    }

    public final int id;
    public final Node node;
    private final Call simulator;

    Station(Call simulator, int id, Node node) {
        this.simulator = simulator;
        this.id = id;
        this.node = node;
    }

    /** For {@link SharedSession#join}. */
    public Address getAddress() {
        try (Call call = simulator.begin()) {
            long at = call.allocate(C.arnet_address.SIZEOF);
            call.check(C.arnet_sim_get_address(call.handle, id, at));
            return new Address(call, at);
        }
    }

    /** Changes both directions. */
    public void setLink(Link link) {
        setLink(C.ARNET_SIM_BOTH, link);
    }

    public void setUplink(Link link) {
        setLink(C.ARNET_SIM_UP, link);
    }

    public void setDownlink(Link link) {
        setLink(C.ARNET_SIM_DOWN, link);
    }

    private void setLink(int directions, Link link) {
        try (Call call = simulator.begin()) {
            call.check(C.arnet_sim_set_link(call.handle, id, directions, link.write(call)));
        }
    }

    /** Stations reach each other only while they are on the same side. All start on side 0. */
    public void setSide(int side) {
        try (Call call = simulator.begin()) {
            call.check(C.arnet_sim_set_side(call.handle, id, side));
        }
    }

    /** Changes its address without telling its node, as a NAT or a change of network does. */
    public void rebind(boolean newMachine, boolean newPort) {
        int change = (newMachine ? C.ARNET_SIM_NEW_MACHINE : 0)
                | (newPort ? C.ARNET_SIM_NEW_PORT : 0);
        try (Call call = simulator.begin()) {
            call.check(C.arnet_sim_rebind(call.handle, id, change));
        }
    }

    /** The first call gives the node Bluetooth. Later ones change the radio. */
    public void setRadio(SimulatedRadio radio) {
        try (Call call = simulator.begin()) {
            call.gate.refuseInTap();
            call.check(C.arnet_sim_set_radio(call.handle, id, radio.write(call)));
        }
    }

    /** Breaks its Bluetooth connections now. */
    public void disconnect() {
        try (Call call = simulator.begin()) {
            call.gate.refuseInTap();
            call.check(C.arnet_sim_disconnect(call.handle, id));
        }
    }

    /** Hands it bytes at once, as if they came from that address. */
    public void inject(Address from, byte[] data) {
        try (Call call = simulator.begin()) {
            call.check(C.arnet_sim_inject(
                    call.handle, from.write(call), id, call.bytes(data), data.length));
        }
    }

    public Stats getStats() {
        try (Call call = simulator.begin()) {
            long at = call.struct(C.arnet_sim_stats.SIZEOF);
            call.check(C.arnet_sim_get_stats(call.handle, id, at));
            return new Stats(call, at);
        }
    }
}
