import Arnet
import Foundation
import XCTest

final class MigrationTests: XCTestCase {
    let party = Party()

    // Every node that is alive hears the notifications.
    override func tearDown() { for member in party.members { member.node.close() } }

    /// A host that does this in the background, and has gone there, with a guest that stays.
    private func background(_ action: Node.BackgroundAction) throws
        -> (host: Party.Member, guest: Party.Member)
    {
        var (leaving, staying) = (Node.Options(), Node.Options())
        (leaving.inBackground, staying.inBackground) = (action, .nothing)
        let (host, guest) = try (party.add("", options: leaving), party.add("", options: staying))
        try host.node.host(code: Party.code)
        try party.join(guest, to: host)
        try party.run()
        host.getsFrames = false
        post("UIApplicationDidEnterBackgroundNotification")
        // The host's own thread runs in real time, so the virtual clock creeps.
        for _ in 0..<60_000 where !host.node.isSuspended {
            guest.events += try guest.node.poll()
            try guest.node.endFrame()
            try party.simulator.advance(by: .microseconds(100))
            Thread.sleep(forTimeInterval: 0.0005)
        }
        try party.run(for: .seconds(30))
        XCTAssertEqual(guest.node.peers.map(\.presence), [.suspended, .here])
        return (host, guest)
    }

    func testAHostHandsOverInTheBackgroundAndComesBack() throws {
        let (host, guest) = try background(.suspend)
        XCTAssert(guest.node.isHost)
        try guest.node.send(noise(5), to: .all)
        post("UIApplicationWillEnterForegroundNotification")
        host.getsFrames = true
        try party.run { guest.saw(.peerBack(host.node.id!)) && host.messages.count == 1 }
        let change = try XCTUnwrap(host.hostChanges.first, "its events have waited")
        XCTAssertEqual([change.formerHost, change.host], [host.node.id, guest.node.id])
        XCTAssertEqual(change.succession, .handover)
    }

    func testAHostMayKeepItsRoleInTheBackground() throws {
        XCTAssert(try background(.suspendAndKeepHosting).host.node.isHost)
    }

    func testACrashIsSurvivedAndTheOldHostReturns() throws {
        let (host, guest) = try party.pair()
        var options = Node.Options()
        options.neverSucceeds = true
        let shy = try party.add("shy", options: options)
        try party.join(shy, to: host)
        try party.run()
        assertThrows(.notPermitted, try host.node.handOver(to: shy.node.id))
        var slow = Simulator.Link()
        slow.bitsPerSecond = 200_000
        try party.simulator.setLink(slow, of: host.station)
        let map = try host.node.putBlob("map", noise(200_000))
        try party.run()
        try party.simulator.setSide(1, of: host.station)
        try host.node.set(Field("score"), to: 7)
        try party.run { shy.saw(.blobRemoved(map, isLost: true)) }
        XCTAssertEqual(shy.hostChanges.map(\.succession), [.election])
        XCTAssert(shy.saw(.peerAway(host.node.id!, .silent)) && shy.saw(.gap(guest.node.id!)))

        try party.simulator.setSide(0, of: host.station)
        try party.run { host.saw(.writesDiscarded(newHost: guest.node.id!)) }
        XCTAssertNil(host.node[Field<Int>("score")])
    }

    func testTheOneGuestTakesOver() throws {
        let (host, guest) = try party.pair()
        assertThrows(.notPermitted, try guest.node.takeOver())
        host.getsFrames = false
        try party.run { guest.saw(.hostMissing(host.node.id!)) }
        try guest.node.takeOver()
        XCTAssert(guest.node.isHost)
    }

    func testWithNoMigrationAGuestRejoinsAndWithNoGraceItIsDropped() throws {
        var options = Node.Options()
        options.grace = .zero
        let (host, guest) = try (party.add("host", options: options), party.add("guest"))
        try host.node.host(code: Party.code, migrates: false)
        try party.join(guest, to: host)
        try party.run()
        assertThrows(.notPermitted, try host.node.handOver(to: guest.node.id))
        try party.simulator.setSide(1, of: guest.station)
        try host.node.endSession(patience: Party.frame)
        try party.run(for: .seconds(15))  // until it has stopped saying farewell
        try host.node.host(code: Party.code, migrates: false)
        try party.simulator.setSide(0, of: guest.station)
        try party.run { guest.hostChanges.last?.succession == .restart }
        XCTAssert(guest.saw(.joined(as: guest.node.id!, isAgain: true)))
        guest.getsFrames = false
        try party.run(for: .seconds(11))
        XCTAssertEqual(host.node.peers.count, 1)
    }

    func testAHostLimitsBansAndChangesTheCode() throws {
        let (host, guest) = try party.pair()
        var limits = GuestLimits()
        limits.objects = 0
        assertThrows(.invalidArgument, try host.node.setLimits(limits))
        assertThrows(.invalidArgument, try host.node.ban(noise(31)))
        (limits.objects, limits.messagesPerSecond) = (1, GuestLimits.unlimited)
        try host.node.setLimits(limits)
        try guest.node.spawn(prefab: 1)
        let second = try guest.node.spawn(prefab: 1)
        try host.node.setCode("new-er")
        try party.run()
        XCTAssert(guest.saw(.denied(second.rawValue, .limit)) && guest.saw(.codeChanged("NEWER")))
        XCTAssertEqual(guest.node.limits?.objects, 1)
        XCTAssertEqual(guest.node.limits?.messagesPerSecond, GuestLimits.unlimited)

        let identity = try guest.node.identity().publicKey
        try host.node.ban(identity)
        try party.run { guest.ending?.reason == .banned }
        try host.node.unban(identity)
        try host.node.setCode(Party.code)
        try party.join(guest, to: host)
        try party.run { guest.node.state == .inSession }
    }
}
