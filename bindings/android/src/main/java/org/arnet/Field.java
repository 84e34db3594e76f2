package org.arnet;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A named value that everyone sees. The host writes it, or else its object's owner. */
public final class Field<T> {
    /** Runs inside {@link Node#dispatch}, on the writer too. */
    public interface ChangeListener<T> {
        /** Null is no value: before the first write, and again if a crash undoes that. */
        void onChange(@Nullable T oldValue, @Nullable T newValue);
    }

    public final String group;
    public final String name;
    /** 0 for a field of the session. */
    public final long objectId;

    private final Fields owner;
    private final int handle;
    private final FieldType<T> type;

    Field(Fields owner, long objectId, int handle, FieldType<T> type) {
        this.owner = owner;
        this.objectId = objectId;
        this.handle = handle;
        this.type = Objects.requireNonNull(type);
        group = Native.text(C.arnet_field_group(owner.node.handle, handle));
        name = Native.text(C.arnet_field_name(owner.node.handle, handle));
    }

    /** Null until it is written, and once its object is gone. Throws if it holds another type. */
    public @Nullable T get() {
        try (Call call = owner.node.begin()) {
            long at = call.allocate(C.arnet_value.SIZEOF);
            boolean found = Call.found(C.arnet_field_get(call.handle, handle, at));
            Object value = found ? FieldType.read(call, at) : null;
            if (value != null && !type.valueClass.isInstance(value)) {
                throw new ArnetException(ErrorCode.WRONG_KIND,
                        name + " holds a " + value.getClass().getSimpleName());
            }
            return type.valueClass.cast(value);
        }
    }

    public T getOrDefault(T fallback) {
        T value = get();
        return value == null ? fallback : value;
    }

    /** Writing the value that it has does nothing. A guest may skip values, but gets the last. */
    public void set(T value) {
        Objects.requireNonNull(value);
        try (Call call = owner.node.begin()) {
            call.check(type.write(call, handle, value));
        }
    }

    /** Sends the field at most once in an interval; by default, at every flush. */
    public void setIntervalMicros(long interval) {
        try (Call call = owner.node.begin()) {
            call.check(C.arnet_field_set_interval(call.handle, handle, Native.unsigned(interval)));
        }
    }

    /** Values of another type are passed over. An object's listeners go when it does. */
    public Subscription onChange(ChangeListener<T> listener) {
        Objects.requireNonNull(listener);
        Class<T> wanted = type.valueClass;
        try (Call call = owner.node.begin()) {
            return owner.watch(objectId, handle, event -> {
                Event.FieldChanged change = (Event.FieldChanged) event;
                T before = wanted.isInstance(change.oldValue) ? wanted.cast(change.oldValue) : null;
                if (change.newValue == null ? before != null : wanted.isInstance(change.newValue)) {
                    listener.onChange(before, wanted.cast(change.newValue));
                }
            });
        }
    }
}
