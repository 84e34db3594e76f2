import CArnet
import Foundation

/// What each guest may use. Nil is the default: of things, half of what a session holds. More is
/// answered by `denied`. To allow none, withhold the right.
public struct GuestLimits: Hashable, Sendable {
    public static let unlimited = Int(ARNET_UNLIMITED)

    public var objects: Int?
    public var strokes: Int?
    public var strokePoints: Int?
    public var fields: Int?
    public var fieldBytes: Int?
    public var anchors: Int?
    public var blobs: Int?
    public var blobBytes: Int?
    /// Above it, reliable ones wait at their sender, and the rest are dropped; nil for 250,000.
    public var messagesPerSecond: Int?
    /// The same; nil for unlimited.
    public var bytesPerSecond: Int?
    /// Of its unfinished messages, at the host; nil for 32 MiB.
    public var bufferedBytes: Int?

    public init() {}

    fileprivate init(_ raw: arnet_limits) {
        objects = Int(raw.objects)
        strokes = Int(raw.strokes)
        strokePoints = Int(raw.points)
        fields = Int(raw.fields)
        fieldBytes = Int(raw.field_bytes)
        anchors = Int(raw.anchors)
        blobs = Int(raw.blobs)
        blobBytes = Int(raw.blob_bytes)
        messagesPerSecond = Int(raw.message_rate)
        bytesPerSecond = Int(raw.byte_rate)
        bufferedBytes = Int(raw.buffered_bytes)
    }

    fileprivate func raw() throws -> arnet_limits {
        func most(_ limit: Int?) throws -> UInt32 {
            guard limit ?? 1 > 0 else {
                throw ArnetError(.invalidArgument, "a limit is at least 1")
            }
            return UInt32(clamping: limit ?? 0)
        }
        var raw = sized(arnet_limits())
        raw.objects = try most(objects)
        raw.strokes = try most(strokes)
        raw.points = try most(strokePoints)
        raw.fields = try most(fields)
        raw.field_bytes = try most(fieldBytes)
        raw.anchors = try most(anchors)
        raw.blobs = try most(blobs)
        raw.blob_bytes = try most(blobBytes)
        raw.message_rate = try most(messagesPerSecond)
        raw.byte_rate = try most(bytesPerSecond)
        raw.buffered_bytes = try most(bufferedBytes)
        return raw
    }
}

// What a host can do about a member that misbehaves. All of it passes to its successors.
extension Node {
    /// Those in force, on any member. Nil outside a session.
    public var limits: GuestLimits? {
        describe(arnet_limits(), arnet_get_limits, as: GuestLimits.init)
    }

    /// Replaces all the limits. What is already above one stays.
    public func setLimits(_ limits: GuestLimits) throws {
        var raw = try limits.raw()
        try call { arnet_set_limits($0, &raw) }
    }

    /// Removes and refuses a ``PeerInfo/identity``. A new identity costs nothing, so follow this
    /// with ``setCode(_:)``.
    public func ban(_ identity: Data) throws { try setBanned(1, identity) }

    public func unban(_ identity: Data) throws { try setBanned(0, identity) }

    /// Joiners now need this code, or with nil a new random one. Members stay, and learn it.
    public func setCode(_ code: String? = nil) throws {
        try call { arnet_set_code($0, try cText(code ?? "")) }
    }

    private func setBanned(_ banned: Int32, _ identity: Data) throws {
        guard identity.count == ARNET_KEY_SIZE else {
            throw ArnetError(.invalidArgument, "an identity has 32 bytes")
        }
        try call { arnet_ban($0, Array(identity), banned) }
    }
}
