package org.arnet;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.Test;

/** Whatever a caller does, it gets an exception at worst. */
public class SafetyTest extends Pair {
    private void post(int type, String... texts) {
        for (String text : texts) {
            host.messages.send(host.session.getSelfId(), type, Mode.RELIABLE_ORDERED, text);
        }
        host.flush();
        host.receive();
    }

    @Test
    public void aClosedNodeRefusesEverything() {
        Field<Long> field = host.fields.of("", "n", FieldType.INT);
        CommandQueue queue = host.messages.createQueue(new QueueOptions());
        Feed feed = host.openFeed(new FeedOptions());
        Subscription subscription = field.onChange((before, after) -> { });
        host.close();
        for (Runnable call : Arrays.<Runnable>asList(host::receive, host::dispatch, field::get,
                queue::getDepth, () -> feed.drain(1), () -> host.await(0), host.poses::sampleAll)) {
            assertThrows(IllegalStateException.class, call::run);
        }
        host.close();
        host.wake();
        queue.close();
        subscription.close();
        assertEquals(Reason.LEFT, next(guest, Event.PeerLeft.class).reason);
    }

    @Test
    public void aSimulatorClosesItsNodesEvenFromTheirListeners() {
        host.messages.on(1, message -> simulator.close());
        post(1, "a", "b");
        simulator.step(FRAME);
        assertTrue(guest.isClosed());
        assertThrows(IllegalStateException.class, guest::receive);
        assertThrows(IllegalStateException.class, hostStation::getStats);
    }

    @Test
    public void closingInAListenerEndsTheEventsAndKeepsThePayload() {
        List<String> seen = new ArrayList<>();
        host.messages.on(1, message -> {
            host.close();
            seen.add(message.getText());
        });
        host.messages.on(1, message -> seen.add("too late"));
        post(1, "a", "b");
        assertEquals(1, host.dispatch());
        assertEquals(Arrays.asList("a"), seen);
    }

    @Test
    public void aKeptMessageThrowsAndAKeptBufferStaysReadable() {
        List<ByteBuffer> kept = new ArrayList<>();
        host.messages.on(1, message -> kept.add(message.getData()));
        byte[] large = noise(1 << 20);
        host.messages.send(host.session.getSelfId(), 1, Mode.RELIABLE_ORDERED, large);
        post(1, "a");
        Message message = next(host, Message.class);
        assertThrows(IllegalStateException.class, message::getData);
        simulator.close();
        System.gc();
        assertEquals(ByteBuffer.wrap(large), kept.get(0));
        assertEquals('a', kept.get(1).get(0));
        assertTrue(kept.get(1).isDirect() && kept.get(1).isReadOnly());
    }

    @Test
    public void aListenerThatThrowsLosesNoLaterEvent() {
        List<String> seen = new ArrayList<>();
        host.messages.on(1, message -> {
            seen.add(message.getText());
            Integer.parseInt(message.getText());
        });
        post(1, "1", "x", "3");
        host.fields.of("", "late", FieldType.TEXT).set(DRAGON);
        assertThrows(NumberFormatException.class, host::dispatch);
        assertEquals(0, host.getDeadlineMicros());
        assertEquals(DRAGON, next(host, Event.FieldChanged.class).newValue);
        assertEquals(Arrays.asList("1", "x", "3"), seen);
    }

    @Test
    public void aListenerCannotRunTheFrame() {
        host.messages.on(1, message -> {
            assertFails(ErrorCode.REENTRANT, host::dispatch);
            assertFails(ErrorCode.REENTRANT, host::receive);
            assertFails(ErrorCode.REENTRANT, () -> host.await(0));
        });
        post(1, "a");
        assertEquals(1, host.dispatch());
    }

    @Test(timeout = 60_000)
    public void listenersThatFeedThemselvesDoNotHoldTheFrame() {
        int self = host.session.getSelfId();
        host.messages.on(1, message -> host.messages.send(self, 1, Mode.RELIABLE_ORDERED, ""));
        post(1, Collections.nCopies(200, "").toArray(new String[0]));
        assertTrue(host.dispatch() >= 200);
    }

    @Test
    public void aListenerThatIsRemovedDuringADeliveryGetsNothing() {
        List<String> seen = new ArrayList<>();
        Subscription[] second = new Subscription[1];
        host.messages.on(1, message -> second[0].close());
        second[0] = host.messages.on(1, message -> seen.add("second"));
        host.messages.on(1, message -> seen.add("third"));
        host.messages.on(2, message -> seen.add("other type"));
        post(1, "a");
        host.dispatch();
        assertEquals(Arrays.asList("third"), seen);
    }

    @Test
    public void aTapMayChangeTheNetworkAndNothingElse() {
        AtomicInteger dropped = new AtomicInteger();
        simulator.setTap((from, to, data) -> {
            assertEquals(hostStation.id, from);
            for (Runnable call : Arrays.<Runnable>asList(host::close, host::flush, simulator::close,
                    () -> simulator.advance(1), () -> station("late"))) {
                assertFails(ErrorCode.REENTRANT, call);
            }
            guestStation.setSide(0);
            return dropped.incrementAndGet() < 0;
        });
        host.messages.send(To.OTHERS, 1, Mode.RELIABLE_ORDERED, "a");
        host.flush();
        assertEquals(dropped.get(), hostStation.getStats().dropped);
        assertEquals(1, dropped.get());

        simulator.setTap((from, to, data) -> data[-1] == 0);
        Throwable thrown = assertThrows(IllegalStateException.class, () -> pass(SECOND));
        assertTrue(thrown.getCause() instanceof ArrayIndexOutOfBoundsException);
        simulator.setTap(null);
        assertEquals(1, next(guest, Message.class).size);
    }

    @Test
    public void badArgumentsAreNamed() {
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> host.fields.of("", "a\0b", FieldType.INT));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> host.strokes.append(1, 0, 0));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> host.strokes.getPoints(1, -1));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> host.session.leave(-1));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> RigidPose.fromMatrix(new float[3]));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> host.poses.moveCamera(at(Float.NaN, 0, 0)));
        assertFails(ErrorCode.INVALID_ARGUMENT,
                () -> new NodeOptions(APP).identitySecret(new byte[1]));
        assertFails(ErrorCode.TOO_LARGE, () -> new Address(Address.CUSTOM, new byte[57]));
        assertFails(ErrorCode.TOO_LARGE, () -> new Node(new NodeOptions(APP).name("x".repeat(65))));
        assertFails(ErrorCode.MALFORMED, () -> Card.parse(noise(40)));
        assertFails(ErrorCode.NO_TRANSPORT, host.bluetooth::getStatus);
        assertThrows(NullPointerException.class,
                () -> host.messages.send(To.ALL, 1, Mode.RELIABLE_ORDERED, (byte[]) null));
        String sentence = assertFails(ErrorCode.NOT_AUTHORITY, () -> guest.session.setClosed(true))
                .getMessage();
        assertTrue(sentence, sentence.startsWith("not_authority: ") && sentence.contains("host"));
    }

    @Test
    public void codesOfANewerLibraryAreUnknown() {
        for (Mode mode : Mode.values()) {
            assertEquals(mode, Mode.of(mode.getCode()));
        }
        assertEquals(Mode.UNRELIABLE_UNORDERED, Mode.of(999));
        assertEquals(Reason.UNKNOWN, Reason.of(999));
        assertEquals("unknown", Reason.UNKNOWN.getLabel());
        assertEquals(ErrorCode.UNKNOWN, new ArnetException(-999, "").error);
    }
}
