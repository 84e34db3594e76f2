import Arnet
import CArnet
import Foundation
import XCTest

final class NodeTests: XCTestCase {
    func testSwiftImportsTheHeadersAsCReadsThem() {
        visitImported { name, inC, inSwift in XCTAssertEqual("\(inSwift)", inC, name) }
        XCTAssertEqual(Node.version, ARNET_VERSION)
    }

    func testBadArgumentsThrow() throws {
        let long = String(repeating: "é", count: 33)
        assertThrows(.tooLarge, try Node(appID: "", name: long))
        assertThrows(.invalidArgument, try Node(appID: "a\0b"))
        assertThrows(.invalidArgument, try Node(appID: "", options: .init(timeout: .seconds(-1))))
        assertThrows(
            .invalidArgument, try Node(appID: "", options: .init(identitySecret: noise(31))))
        let node = try Node(appID: "", options: .init(timeout: .seconds(Int64.max)))
        assertThrows(.noTransport, try node.host())
        assertThrows(.invalidArgument, try node.host(maxPeers: -1))
        assertThrows(.badAddress, try node.join("127.0.0.1", code: nil))
        assertThrows(.notInSession, try node.send([1] as [UInt8]))
        assertThrows(.noTransport, try node.checkBluetooth())
        assertThrows(.tooLarge, try Address(kind: .custom, bytes: noise(57)))
        XCTAssertEqual(try Address.resolve("127.0.0.1:7777").map(\.description), ["127.0.0.1:7777"])
    }

    func testASecretRestoresAnIdentity() throws {
        let first = try Node(appID: "").identity()
        let again = try Node(appID: "", options: .init(identitySecret: first.secret)).identity()
        XCTAssertEqual(again.publicKey, first.publicKey)
        XCTAssertNotEqual(try Node(appID: "").identity().publicKey, first.publicKey)
    }

    func testAClosedNodeThrowsOrKnowsNothing() throws {
        let party = Party()
        let node = try party.pair().host.node
        let (object, queue, feed) = try (
            node.spawn(prefab: 1), CommandQueue(on: node), Feed(on: node)
        )
        node.close()
        node.close()
        assertThrows(.closed, try node.poll())
        assertThrows(.closed, try node.wait())
        assertThrows(.closed, try queue.push(Data()))
        assertThrows(.closed, try feed.drain())
        assertThrows(.closed, try node.checkBluetooth())
        XCTAssertEqual(node.state, .idle)
        XCTAssertEqual([node.now, node.sessionTime], [.zero, .zero])
        let nothing: [Any?] = [
            node.id, node.hostID, node.code, node.clock, node.object(object), node.locate(.origin),
            node.anchor(.origin), node[Field<Int>("a")], node.samplePose(of: .object(object)),
            node.data(of: BlobID(name: "a")), node.peers.first, node.objects.first,
            node.fields().first, node.fields(of: object).first, node.samplePoses().first,
            node.anchors.first, node.strokes.first, node.blobs.first,
            node.points(of: StrokeID(rawValue: 1)).first,
        ]
        XCTAssertEqual(nothing.compactMap { $0 }.count + queue.count, 0)
    }

    func testANodeKeepsItsSimulatorAlive() throws {
        weak var simulator: Simulator?
        var node: Node?
        do {
            let made = try Simulator()
            (simulator, node) = (made, try made.makeNode().node)
        }
        try node?.host()
        XCTAssertNotNil(simulator)
        node = nil
        XCTAssertNil(simulator)
    }

    func testATapCannotPullTheNodeFromUnderItsCall() throws {
        let party = Party()
        let (host, guest) = try party.pair()
        let (node, simulator) = (guest.node, party.simulator)
        try simulator.setTap { _, _, _ in
            XCTAssertNil(try? simulator.advance(by: .seconds(1)))
            XCTAssertNil(try? node.flush())
            node.close()
            return true
        }
        try guest.node.send(noise(3000))
        try guest.node.flush()
        assertThrows(.closed, try guest.node.flush())
        party.members.removeLast()
        try party.run { host.node.peers.count == 1 }
    }

    func testTheSimulatorShapesItsLinks() throws {
        let party = Party()
        let (host, guest) = try party.pair()
        let simulator = party.simulator
        try simulator.setLink(.init(delay: .milliseconds(100)), of: guest.station, .up)
        try guest.node.send(noise(1))
        try party.run(for: .milliseconds(100))
        XCTAssertEqual(host.messages.count, 0)
        try party.run(for: .milliseconds(60))
        XCTAssertEqual(host.messages.count, 1)

        var link = Simulator.Link()
        link.trace = try simulator.addTrace("0 10\n1 10\n")
        try simulator.setLink(link, of: guest.station)
        assertThrows(.malformed, try simulator.addTrace("nonsense"))
        let before = try simulator.address(of: guest.station)
        try simulator.rebind(guest.station)
        XCTAssertNotEqual(try simulator.address(of: guest.station), before)
        let delivered = try simulator.statistics(of: host.station).bytesDelivered
        try simulator.inject(noise(40), from: before, to: host.station)
        XCTAssertEqual(try simulator.statistics(of: host.station).bytesDelivered, delivered + 40)

        XCTAssertNotNil(simulator.deadline)
        try simulator.setTap { [station = guest.station] from, _, _ in from != station }
        try party.run { host.node.peers[1].presence == .silent }
    }

    func testAFeedCarriesASession() throws {
        let party = Party()
        let members = try [party.add("host"), party.add("guest")]
        let feeds = try members.map { try Feed(on: $0.node, name: "string") }
        let addresses = try [0, 1].map { try Address(kind: .custom, bytes: Data([$0])) }
        party.onFrame = {
            for from in 0...1 {
                for datagram in try! feeds[from].drain() {
                    XCTAssertEqual(datagram.remote, addresses[1 - from])
                    try! feeds[1 - from].put(.init(datagram.data, remote: addresses[from]))
                }
            }
        }
        try members[0].node.hostOpen(maxPeers: 3)
        let card = try Card(members[0].node.cardData(), from: addresses[0])
        XCTAssertEqual(
            [card.name, "\(card.needsCode)", "\(card.maxPeers)"], ["host", "false", "3"])
        assertThrows(.malformed, try Card(Data([1]) + noise(40), from: addresses[0]))
        try members[1].node.join(card, code: nil)
        try party.run { members[1].node.state == .inSession }
        XCTAssertEqual(members[0].node.peers.last?.transport, "string")
        XCTAssertEqual(try members[0].node.appTag().count, 8)
        try feeds[0].setReachable(false, addresses[1])
        assertThrows(.invalidArgument, try feeds[0].drain(upTo: -1))
    }

    func testBitsComeBackAsWritten() throws {
        var writer = BitWriter()
        writer.write(0xA, bits: 4)
        writer.write(0x5, bits: 4)
        XCTAssertEqual(try writer.data(), Data([0x5A]))
        writer.write(true)
        writer.writeVarint(.max)
        writer.writeBytes(noise(100))
        writer.writeSigned(-3, bits: 3)
        writer.writeSignedVarint(-64)
        writer.write(0, in: -1...1, bits: 7)

        var reader = BitReader(try writer.data())
        XCTAssertEqual(try reader.read(bits: 8), 0x5A)
        XCTAssertTrue(try reader.readBool())
        XCTAssertEqual(try reader.readVarint(), .max)
        assertThrows(.outOfBounds, try reader.readBytes(count: .max))
        XCTAssertEqual(try reader.readBytes(count: 100), noise(100))
        XCTAssertEqual(try reader.readSigned(bits: 3), -3)
        XCTAssertEqual(try reader.readSignedVarint(), -64)
        XCTAssertEqual(try reader.read(in: -1...1, bits: 7), 0)
        assertThrows(.outOfBounds, try reader.read(bits: 6))
        XCTAssertEqual(reader.remainingBits, 5)

        writer.write(2, bits: 1)
        writer.write(true)
        assertThrows(.invalidArgument, try writer.data())
    }
}
