import CArnet

/// Names a networked value, and gives it a type. It belongs to no node, so it can be a constant:
///
///     let score = Field<Int>("score", group: "game")
///     try node.set(score, to: 3)
///     print(node[score] ?? 0)
public struct Field<Value: FieldRepresentable>: Hashable, Sendable {
    public let name: String
    public let group: String
    /// Nil for a field of the session.
    public let object: ObjectID?

    /// A field of the session, which the host writes.
    public init(_ name: String, group: String = "") { self.init(name, group: group, object: nil) }

    /// A field of an object. The host writes it, unless the object has `ownerWrites`.
    public init(_ name: String, of object: ObjectID) { self.init(name, group: "", object: object) }

    fileprivate init(_ name: String, group: String, object: ObjectID?) {
        self.name = name
        self.group = object == nil ? group : ""
        self.object = object
    }

    /// Looked up at each use, because an object's handles die with it.
    fileprivate func handle(on node: Node) throws -> Int32 {
        try node.query { node in
            guard let object else { return try arnet_field(node, cText(group), cText(name)) }
            return try arnet_object_field(node, object.rawValue, cText(name))
        }
    }
}

public struct FieldChange: Sendable {
    public let field: Field<FieldValue>
    /// Nil the first time.
    public let oldValue: FieldValue?
    /// Nil if its first write was undone, by the host or by a change of host.
    public let newValue: FieldValue?

    init(_ raw: arnet_field_change) {
        field = Field(
            String(cString: raw.name), group: String(cString: raw.group),
            object: ObjectID(c: raw.object))
        oldValue = FieldValue(raw.old_value.pointee)
        newValue = FieldValue(raw.new_value.pointee)
    }

    /// Nil unless this is a change of that field, to a value of its type.
    public func newValue<Value>(of field: Field<Value>) -> Value? { typed(newValue, field) }

    public func oldValue<Value>(of field: Field<Value>) -> Value? { typed(oldValue, field) }

    private func typed<Value>(_ value: FieldValue?, _ wanted: Field<Value>) -> Value? {
        let isWanted = field == Field(wanted.name, group: wanted.group, object: wanted.object)
        return isWanted ? value.flatMap(Value.init(fieldValue:)) : nil
    }
}

extension Node {
    /// Nil if the field has no value, or one that is not of its type.
    public subscript<Value>(field: Field<Value>) -> Value? {
        let value: FieldValue? = look { node in
            guard let handle = try? field.handle(on: self) else { return nil }
            var raw = arnet_value()
            return arnet_field_get(node, handle, &raw) < 0 ? nil : FieldValue(raw)
        }
        return value.flatMap(Value.init(fieldValue:))
    }

    /// The first write fixes the field's kind for the session. A guest may skip values, but always
    /// gets the last.
    public func set<Value>(_ field: Field<Value>, to value: Value) throws {
        let value = value.fieldValue
        try call { try value.write(to: field.handle(on: self), on: $0) }
    }

    /// Sends the field at most once an interval, in place of at every flush.
    public func setInterval<Value>(_ interval: Duration, of field: Field<Value>) throws {
        try call { arnet_field_set_interval($0, try field.handle(on: self), interval.cTime) }
    }

    /// The session's fields that have a value: those of one group, or with nil all.
    public func fields(inGroup group: String? = nil) -> [Field<FieldValue>] {
        fields(object: nil) { node, handles, capacity in
            guard let group else { return arnet_get_fields(node, nil, handles, capacity) }
            return arnet_get_fields(node, group, handles, capacity)
        }
    }

    /// The object's fields that have a value.
    public func fields(of object: ObjectID) -> [Field<FieldValue>] {
        fields(object: object) { arnet_get_object_fields($0, object.rawValue, $1, $2) }
    }

    private func fields(
        object: ObjectID?, _ fill: (OpaquePointer?, UnsafeMutablePointer<Int32>?, UInt32) -> Int32
    ) -> [Field<FieldValue>] {
        look { node in
            list { fill(node, $0, $1) }.map {
                Field(
                    String(cString: arnet_field_name(node, $0)),
                    group: String(cString: arnet_field_group(node, $0)), object: object)
            }
        }
    }
}
