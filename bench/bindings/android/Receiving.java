package org.arnet;

import java.util.Arrays;

/** Times a C loop and a Java listener, in turns, on messages that have come from a guest. */
public final class Receiving {
    private static final int MESSAGES = 512;
    private static final int WARM_UP = 1000;
    private static final int ROUNDS = 501;
    private static final int TYPE = 1000;

    private final Simulator simulator = new Simulator(1);
    private final Station station = simulator.addStation(new NodeOptions("bench"));
    private final Node host = station.node;
    private final Node guest = simulator.addStation(new NodeOptions("bench")).node;
    private long sum;

    private static native long drainInC(long node);

    public static void main(String[] arguments) {
        Receiving bench = new Receiving();
        bench.meet();
        System.out.println("Java, ns for each received message (aim: at most 100 added)");
        System.out.println("  bytes       C    Java   added   ratio");
        for (int size : new int[] {32, 256, 1024}) {
            bench.measure(size);
        }
        bench.simulator.close();
    }

    private void meet() {
        guest.session.join(station.getAddress(), host.session.host());
        host.session.setLimits(new GuestLimits().messagesPerSecond(GuestLimits.UNLIMITED));
        for (int i = 0; i < 100; i++) {
            simulator.step(1000);
        }
        host.messages.on(TYPE, message -> sum += message.getData().get(0));
    }

    private void measure(int size) {
        byte[] payload = new byte[size];
        payload[0] = 1;
        double[][] times = new double[2][ROUNDS];
        for (int round = -WARM_UP; round < ROUNDS; round++) {
            for (int side = 0; side < 2; side++) {
                times[side][Math.max(round, 0)] = time(payload, side == 1);
            }
        }
        Arrays.sort(times[0]);
        Arrays.sort(times[1]);
        double c = times[0][ROUNDS / 2];
        double java = times[1][ROUNDS / 2];
        System.out.printf("%7d %7.0f %7.0f %7.0f %7.1f%n", size, c, java, java - c, java / c);
    }

    private double time(byte[] payload, boolean inJava) {
        for (int i = 0; i < MESSAGES; i++) {
            guest.messages.send(To.HOST, TYPE, Mode.RELIABLE_ORDERED, payload);
        }
        while (guest.session.findPeer(guest.session.getHostId()).queuedBytes > 0) {
            for (Node node : Arrays.asList(guest, host)) {
                node.receive();
                node.flush();
                simulator.advance(1000);
            }
        }
        sum = 0;
        long start = System.nanoTime();
        if (inJava) {
            host.dispatch();
        } else {
            sum = drainInC(host.access.handle);
        }
        long elapsed = System.nanoTime() - start;
        if (sum != MESSAGES) {
            throw new IllegalStateException(sum + " of " + MESSAGES + " messages were read");
        }
        return (double) elapsed / MESSAGES;
    }
}
