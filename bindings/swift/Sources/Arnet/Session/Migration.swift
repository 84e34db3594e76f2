import CArnet

/// Whether a peer is here, or why it is away.
public struct Presence: RawRepresentable, Hashable, Sendable {
    public let rawValue: Int32
    public init(rawValue: Int32) { self.rawValue = rawValue }

    public static let here = Self(c: ARNET_PRESENCE_HERE)
    /// Nothing has come from it for the timeout.
    public static let silent = Self(c: ARNET_PRESENCE_SILENT)
    public static let suspended = Self(c: ARNET_PRESENCE_SUSPENDED)
}

/// How a host came to be one.
public struct Succession: RawRepresentable, Hashable, Sendable {
    public let rawValue: Int32
    public init(rawValue: Int32) { self.rawValue = rawValue }

    public static let handover = Self(c: ARNET_SUCCESSION_HANDOVER)
    /// Or a takeover. The world is the successor's copy.
    public static let election = Self(c: ARNET_SUCCESSION_ELECTION)
    /// A new session at the old address, with the same code.
    public static let restart = Self(c: ARNET_SUCCESSION_RESTART)
}

public struct HostChange: Hashable, Sendable {
    public let host: PeerID
    public let formerHost: PeerID
    public let succession: Succession
    /// A number that no other host of the session has.
    public let epoch: UInt64

    init(_ raw: arnet_event) {
        host = PeerID(rawValue: raw.peer)
        formerHost = PeerID(rawValue: raw.type)
        succession = Succession(rawValue: raw.code)
        epoch = raw.id
    }
}

extension Node {
    /// The others have been told of ``suspend(keepHosting:)``, so the node need not be driven.
    public var isSuspended: Bool { gate.look { id.flatMap(peer)?.presence == .suspended } }

    /// Starts to make a guest the host: with nil, the one best placed. You host until
    /// `hostChanged`, or go on after an `error` that names who cannot be reached.
    public func handOver(to peer: PeerID? = nil) throws {
        try call { arnet_hand_over($0, peer?.rawValue ?? 0) }
    }

    /// After `hostMissing`. Should the old host be running, it loses what it writes until you meet.
    public func takeOver() throws { try call(arnet_take_over) }

    /// Says that the app is about to stop. A host hands over first. Drive the node until
    /// ``isSuspended``. On iOS, ``Options/inBackground`` does all this for you.
    public func suspend(keepHosting: Bool = false) throws {
        try call { arnet_suspend($0, UInt32(keepHosting ? ARNET_SUSPEND_KEEP_HOSTING : 0)) }
    }

    public func resume() throws { try call(arnet_resume) }
}
