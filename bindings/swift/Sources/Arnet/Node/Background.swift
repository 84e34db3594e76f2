import CArnet
import Foundation

extension Node {
    /// What a node does as its iOS app enters the background. It resumes in the foreground.
    public enum BackgroundAction: Sendable {
        /// The others see this peer as away at once, and a host hands over first.
        case suspend
        /// The same, but a host keeps its role, and is waited for through the grace period.
        case suspendAndKeepHosting
        /// For an app that goes on running there, or that calls ``Node/suspend(keepHosting:)``.
        case nothing
    }

    /// A node with events waiting is always due, so it cannot be slept on.
    private static let secondsPerTurn = 0.005

    func observeLifecycle(_ action: BackgroundAction) -> [Observer] {
        guard action != .nothing else { return [] }
        return [
            Observer("UIApplicationDidEnterBackgroundNotification") { [weak self] in
                self?.windDown(keepHosting: action == .suspendAndKeepHosting)
            },
            Observer("UIApplicationWillEnterForegroundNotification") { [weak self] in
                self?.stopWindingDown()
                try? self?.resume()
            },
        ]
    }

    /// Runs the node until the others know, or it has finished leaving. The C library bounds both.
    /// Events stay in the node, for whatever drives it.
    private func windDown(keepHosting: Bool) {
        try? suspend(keepHosting: keepHosting)  // outside a session there is nobody to tell
        gate.look { isWindingDown = true }
        guard takeTurn() else { return }
        withBackgroundTime { [self] hasExpired in
            if hasExpired { return stopWindingDown() }
            while takeTurn() { Thread.sleep(forTimeInterval: Self.secondsPerTurn) }
        }
    }

    private func stopWindingDown() { gate.look { isWindingDown = false } }

    /// Returns whether another is needed.
    private func takeTurn() -> Bool {
        var isUnderWay = false
        _ = try? call { node in
            guard isWindingDown else { return 0 }
            arnet_receive(node)
            arnet_flush(node)
            isUnderWay = state == .leaving || (state == .inSession && !isSuspended)
            return 0
        }
        return isUnderWay
    }
}

/// Runs `work` on another thread, and again with true if iOS will wait no longer.
private func withBackgroundTime(_ work: @escaping @Sendable (_ hasExpired: Bool) -> Void) {
    #if os(iOS)
        ProcessInfo.processInfo.performExpiringActivity(withReason: "arnet suspends", using: work)
    #else
        Thread.detachNewThread { work(false) }
    #endif
}
