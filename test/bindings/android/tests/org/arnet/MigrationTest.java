package org.arnet;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.Test;

public class MigrationTest extends Pair {
    private Node addGuest(NodeOptions options) {
        Node node = station(options).node;
        node.session.join(hostStation.getAddress(), host.session.getCode());
        assertFalse(next(node, Event.Joined.class).isAgain);
        pass(SECOND);
        return node;
    }

    private void runGuestAlone(long step) {
        guest.receive();
        guest.dispatch();
        guest.endFrame();
        simulator.advance(step);
    }

    /** The host's own thread runs in real time, so the virtual clock creeps. */
    private void pauseHost(boolean keepHosting) {
        int id = host.session.getSelfId();
        host.onPause(keepHosting);
        while (host.session.findPeer(id).presence != Presence.SUSPENDED) {
            runGuestAlone(100);
            LockSupport.parkNanos(500_000);
        }
        for (int i = 0; i < 300; i++) {
            runGuestAlone(SECOND / 10);
        }
        assertEquals(Presence.SUSPENDED, guest.session.findPeer(id).presence);
    }

    @Test(timeout = 120_000)
    public void aPausedHostHandsOverWithNoFrameAndComesBack() {
        int id = host.session.getSelfId();
        pauseHost(false);
        assertTrue(guest.session.isHost());
        assertEquals("its listeners have not run", 0, all(host, Event.HostChanged.class).size());
        guest.messages.send(id, 5, Mode.RELIABLE_ORDERED, "");
        host.onResume();
        Event.HostChanged change = next(host, Event.HostChanged.class);
        assertEquals(Arrays.asList(guestId, id, Succession.HANDOVER),
                Arrays.asList(change.host, change.formerHost, change.succession));
        assertEquals(5, next(host, Message.class).type);
        assertEquals(id, next(guest, Event.PeerBack.class).peer);
    }

    @Test(timeout = 120_000)
    public void aPausedHostMayKeepItsRoleAndTheHooksSuitAnyState() {
        pauseHost(true);
        assertTrue(host.session.isHost());
        Node idle = station("idle").node;
        host.close();
        for (Node node : Arrays.asList(idle, host)) {
            node.onPause();
            node.onResume();
        }
    }

    @Test
    public void aGuestSuspendsInItsOwnFrames() {
        guest.session.suspend(false);
        assertEquals(Presence.SUSPENDED, next(host, Event.PeerAway.class).presence);
        guest.session.resume();
        assertEquals(guestId, next(host, Event.PeerBack.class).peer);
    }

    @Test
    public void aCrashIsSurvivedAndTheOldHostReturns() {
        Node shy = addGuest(new NodeOptions(APP).neverSucceeds(true));
        assertFails(ErrorCode.NOT_PERMITTED, () -> host.session.handOver(shy.session.getSelfId()));
        hostStation.setLink(new Link().bitsPerSecond(200_000));
        host.blobs.put("map", noise(200_000));
        next(shy, WorldEvent.BlobStored.class);
        hostStation.setSide(1);
        List<String> seen = new ArrayList<>();
        Field<Long> score = host.fields.of("", "score", FieldType.INT);
        score.onChange((before, after) -> seen.add(before + ">" + after));
        score.set(7L);
        assertEquals(Presence.SILENT, next(shy, Event.PeerAway.class).presence);
        assertEquals(Succession.ELECTION, next(shy, Event.HostChanged.class).succession);
        assertTrue(next(shy, WorldEvent.BlobRemoved.class).isLost);
        assertTrue(all(shy, Event.Gap.class).stream().anyMatch(gap -> gap.peer == guestId));

        hostStation.setSide(0);
        assertEquals(guestId, next(host, Event.WritesDiscarded.class).host);
        assertEquals(Arrays.asList("null>7", "7>null"), seen);
    }

    @Test
    public void theOneGuestTakesOver() {
        assertFails(ErrorCode.NOT_PERMITTED, guest.session::takeOver);
        hostStation.setSide(1);
        assertEquals(host.session.getSelfId(), next(guest, Event.HostMissing.class).host);
        guest.session.takeOver();
        assertTrue(guest.session.isHost());
    }

    @Test
    public void withNoMigrationAGuestRejoinsAndWithNoGraceItIsDropped() {
        Station server = station(new NodeOptions(APP).graceMicros(0));
        Station visitor = station("visitor");
        HostOptions options = new HostOptions().code("MUSEUM").noMigration(true);
        visitor.node.session.join(server.getAddress(), server.node.session.host(options));
        next(visitor.node, Event.Joined.class);
        visitor.setSide(1);
        server.node.session.end(FRAME);
        next(server.node, Event.Left.class);
        pass(15 * SECOND); // until it has stopped saying farewell
        server.node.session.host(options);
        visitor.setSide(0);
        Event.Joined again = next(visitor.node, Event.Joined.class);
        assertTrue(again.isAgain);
        assertEquals(Succession.RESTART, next(visitor.node, Event.HostChanged.class).succession);
        visitor.setSide(1);
        pass(11 * SECOND);
        assertNull(server.node.session.findPeer(again.selfId));
        assertEquals(Collections.emptyList(), all(visitor.node, Event.HostMissing.class));
    }

    @Test
    public void aHostLimitsBansAndChangesTheCode() {
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> new GuestLimits().objects(0));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> host.session.setBanned(noise(31), true));
        host.session.setLimits(new GuestLimits().objects(1).bufferedBytes(GuestLimits.UNLIMITED));
        guest.objects.spawn(new SpawnOptions(1));
        long second = guest.objects.spawn(new SpawnOptions(1));
        WorldEvent.Denied denied = next(guest, WorldEvent.Denied.class);
        assertTrue(denied.id == second && denied.error == ErrorCode.LIMIT);
        assertEquals(1, guest.session.getLimits().getObjects());
        assertEquals(Limits.STROKES / 2, guest.session.getLimits().getStrokes());
        host.session.changeCode("new-er");
        assertEquals("NEWER", next(guest, Event.CodeChanged.class).code);
        host.session.setBanned(guest.getIdentity(), true);
        assertEquals(Reason.BANNED, next(guest, Event.Left.class).reason);
        host.session.setBanned(guest.getIdentity(), false);
        guest.session.join(hostStation.getAddress(), "NEWER");
        next(guest, Event.Joined.class);
    }
}
