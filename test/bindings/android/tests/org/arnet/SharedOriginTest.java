package org.arnet;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;

import java.util.Random;
import org.junit.Test;

public class SharedOriginTest extends Pair {
    private static final RigidPose POSTER =
            new RigidPose(new Vec3(2, 1, -3), new Quat(0, 0.6f, 0, 0.8f));
    private static final RigidPose IN_FRONT = at(0, 1, 0);

    private final SharedOrigin origin = new SharedOrigin(guest, "poster");

    private void look(RigidPose poster, int frames) {
        for (int i = 0; i < frames; i++) {
            origin.sighted("poster", poster);
            origin.update(poster.compose(IN_FRONT));
            step();
        }
    }

    @Test
    public void theOthersSeeEachStateAndTheCameraInTheMarkersFrame() {
        origin.sighted("another image", POSTER);
        assertEquals(Localization.LOCALIZING, origin.update(RigidPose.IDENTITY));
        pass(10 * FRAME);
        assertNull(host.poses.sample(guestId));
        look(POSTER, 60);
        assertNear(IN_FRONT, host.poses.sample(guestId).pose, 0.005f);
        origin.update(null);
        pass(10 * FRAME);
        look(POSTER, 10);
        assertArrayEquals(new Object[] {Localization.LOCALIZING, Localization.STABILIZING,
            Localization.STABLE, Localization.LIMITED, Localization.STABLE},
                all(host, Event.LocalizationChanged.class).stream().map(it -> it.state).toArray());
    }

    @Test
    public void noiseIsAveragedWhateverTheQuaternionsSign() {
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            float sign = i % 2 == 0 ? 1 : -1;
            Vec3 offset = new Vec3(0.015f * sign, 0, (float) random.nextGaussian() * 0.005f);
            origin.sighted("poster",
                    POSTER.compose(new RigidPose(offset, new Quat(0, 0.02f, 0, sign))));
        }
        assertNear(POSTER, origin.getPose("poster"), 0.003f);
    }

    @Test
    public void aStrayIsPassedOverAndAJumpIsFollowed() {
        look(POSTER, 20);
        RigidPose moved = at(0.3f, 0, 0).compose(POSTER);
        look(moved, 2);
        look(POSTER, 1);
        assertNear(POSTER, guest.anchors.locate(Anchors.ORIGIN), 0.001f);
        look(moved, 3);
        assertNear(moved, guest.anchors.locate(Anchors.ORIGIN), 0.001f);
    }

    @Test
    public void theTenthSightingThatAgreesIsStableAlsoAfterAJump() {
        for (RigidPose poster : new RigidPose[] {POSTER, at(0.3f, 0, 0).compose(POSTER)}) {
            look(poster, 9);
            origin.sighted("poster", at(0, 1, 0).compose(poster));
            assertEquals(Localization.STABILIZING, origin.update(RigidPose.IDENTITY));
            look(poster, 1);
            assertEquals(Localization.STABLE, origin.update(RigidPose.IDENTITY));
        }
    }

    @Test
    public void aTurnOfOverFiveDegreesIsAStray() {
        look(POSTER, 1);
        look(turned(6), 1);
        assertNear(POSTER, origin.getPose("poster"), 0.001f);
        look(turned(4), 1);
        assertNear(turned(2), origin.getPose("poster"), 0.001f);
    }

    private static RigidPose turned(double degrees) {
        double half = Math.toRadians(degrees) / 2;
        Quat turn = new Quat((float) Math.sin(half), 0, 0, (float) Math.cos(half));
        return POSTER.compose(new RigidPose(Vec3.ZERO, turn));
    }

    @Test
    public void straysFromBeforeACorrectionMakeNoJump() {
        look(POSTER, 20);
        RigidPose stray = at(0.3f, 0, 0).compose(POSTER);
        look(stray, 2);
        origin.corrected("poster", at(0, 0.5f, 0).compose(stray));
        look(stray, 1);
        assertNear(at(0, 0.5f, 0).compose(POSTER), origin.getPose("poster"), 0.001f);
    }

    @Test
    public void aCorrectionOutOfSightMovesTheAverage() {
        look(POSTER, 29);
        RigidPose last = at(0.03f, 0, 0).compose(POSTER);
        look(last, 1);
        origin.corrected("poster", at(0, 0.5f, 0).compose(last));
        assertNear(at(0.001f, 0.5f, 0).compose(POSTER), origin.getPose("poster"), 0.0005f);
    }

    @Test
    public void aFurtherMarkerCountsOnceItsAnchorExists() {
        origin.addMarker("door", Anchors.idOf("door"));
        origin.sighted("door", at(1, 0, 0));
        assertEquals(Localization.LOCALIZING, origin.update(RigidPose.IDENTITY));
        host.anchors.set("door", at(10, 0, 0), new byte[0]);
        until("a fix", () -> origin.update(RigidPose.IDENTITY) == Localization.STABILIZING);
        assertNear(at(-9, 0, 0), guest.anchors.locate(Anchors.ORIGIN), 0.001f);
    }

    @Test
    public void whatWasLearnedServesTheNextSession() {
        look(POSTER, 20);
        host.session.end();
        next(guest, Event.Left.class);
        next(host, Event.Left.class);
        assertEquals(Localization.STABLE, origin.update(POSTER));
        meet();
        origin.update(POSTER);
        assertNear(POSTER, guest.anchors.locate(Anchors.ORIGIN), 0.001f);
    }
}
