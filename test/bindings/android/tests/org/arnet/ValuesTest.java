package org.arnet;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.util.ArrayList;
import java.util.List;
import org.junit.Test;

/** What needs no node. */
public class ValuesTest {
    private static final RigidPose TURNED =
            new RigidPose(new Vec3(1, 2, 3), new Quat(0, 0.6f, 0, 0.8f));

    @Test
    public void bitsComeBack() {
        byte[] bytes = new BitWriter(32).writeBits(5, 3).writeSigned(-2, 5).writeVarint(300)
                .writeSignedVarint(-1).writeBytes(Rig.noise(2)).writeQuantized(0, -1, 1, 8)
                .toByteArray();
        assertEquals(7, bytes.length);
        assertEquals((byte) 0xF5, bytes[0]);
        BitReader reader = new BitReader(bytes);
        assertArrayEquals(new long[] {5, -2, 300, -1}, new long[] {reader.readBits(3),
            reader.readSigned(5), reader.readVarint(), reader.readSignedVarint()});
        Rig.assertFails(ErrorCode.OUT_OF_BOUNDS, () -> reader.readBytes(Integer.MAX_VALUE));
        assertArrayEquals(Rig.noise(2), reader.readBytes(2));
        assertEquals(0, reader.readQuantized(-1, 1, 8), 0);
        Rig.assertFails(ErrorCode.OUT_OF_BOUNDS, () -> reader.readBits(1));
    }

    @Test
    public void aFullWriterThrowsUntilItIsReset() {
        BitWriter writer = new BitWriter(1);
        Rig.assertFails(ErrorCode.OUT_OF_BOUNDS, () -> writer.writeBits(0, 9));
        Rig.assertFails(ErrorCode.OUT_OF_BOUNDS, writer::toByteArray);
        writer.reset();
        assertEquals(1, writer.writeBits(1, 1).getSize());
    }

    @Test
    public void posesComposeAndConvert() {
        RigidPose child = Rig.at(1, 0, 0);
        RigidPose both = TURNED.compose(child);
        assertArrayEquals(new float[] {1.28f, 2, 2.04f}, both.position.toArray(), 1e-5f);
        assertArrayEquals(both.position.toArray(), TURNED.apply(new float[] {1, 0, 0}), 1e-5f);
        Rig.assertNear(child, both.relativeTo(TURNED), 1e-5f);
        Rig.assertNear(RigidPose.IDENTITY, TURNED.inverse().compose(TURNED), 1e-5f);
        assertEquals(3, TURNED.toMatrix()[14], 0);
        Rig.assertNear(TURNED, RigidPose.fromMatrix(TURNED.toMatrix()), 1e-5f);
    }

    @Test
    public void eachAlignmentFindsTheOrigin() {
        AlignOptions options = new AlignOptions().gravity(true);
        float[] session = {0, 0, 0, 1, 0, 0, 0, 1, 2, 3, 0, 1};
        float[] device = TURNED.apply(session);
        Rig.assertNear(TURNED, Alignment.ofPoints(device, session, options).pose, 1e-4f);
        Rig.assertNear(TURNED, Alignment.ofMarker(TURNED, RigidPose.IDENTITY, options).pose, 1e-4f);
        Alignment found = Alignment.ofTrajectories(path(device), path(session), options);
        Rig.assertNear(TURNED, found.pose, 1e-4f);
        assertEquals(4, found.inliers);
        assertEquals(Degeneracy.TOO_FEW, assertThrows(Alignment.DegenerateException.class,
                () -> Alignment.ofPoints(new float[3], new float[3], options)).degeneracy);
    }

    private static List<Alignment.TimedPoint> path(float[] points) {
        List<Alignment.TimedPoint> path = new ArrayList<>();
        for (int i = 0; i < points.length; i += 3) {
            Vec3 position = new Vec3(points[i], points[i + 1], points[i + 2]);
            path.add(new Alignment.TimedPoint(i * Rig.SECOND, position));
        }
        return path;
    }

    @Test
    public void addressesAreReadAndWritten() {
        Address address = Address.resolve("[::1]:7777").get(0);
        assertEquals(Address.IPV6, address.kind);
        assertEquals("[::1]:7777", address.toString());
        Rig.assertFails(ErrorCode.BAD_ADDRESS, () -> Address.resolve("127.0.0.1"));
        assertEquals(C.ARNET_VERSION, Node.getVersion());
    }
}
