package org.arnet;

import java.io.File;

/** Saving a session's world, and starting a later one from it. These calls block until done. */
public final class Saves {
    private final Call node;

    Saves(Call node) {
        this.node = node;
    }

    /** Any peer, during a session or after it. The file is replaced in one step. */
    public void save(File file) {
        String path = file.getPath();
        try (Call call = node.begin()) {
            call.check(C.arnet_save(call.handle, call.text(path)));
        }
    }

    public byte[] saveToBytes() {
        try (Call call = node.begin()) {
            long data = call.allocate(Long.BYTES);
            long size = call.allocate(Integer.BYTES);
            call.check(C.arnet_save_bytes(call.handle, data, size));
            return call.getBytes(data, size);
        }
    }

    /** Host only, straight after {@link SharedSession#host}. All that is in it has an event. */
    public void load(File file) {
        String path = file.getPath();
        try (Call call = node.begin()) {
            call.check(C.arnet_load(call.handle, call.text(path)));
        }
    }

    public void load(byte[] saved) {
        try (Call call = node.begin()) {
            call.check(C.arnet_load_bytes(call.handle, call.bytes(saved), saved.length));
        }
    }
}
