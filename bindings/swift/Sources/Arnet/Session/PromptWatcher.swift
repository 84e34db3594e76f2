import Foundation

/// iOS has no call that tells of the Local Network prompt, but makes the app inactive during any.
final class PromptWatcher: @unchecked Sendable {
    private let lock = NSLock()
    private var isInactive = false
    private var wasInactive = false
    private var observers: [Observer] = []

    init() {
        observers = [("WillResignActive", true), ("DidBecomeActive", false)].map { name, inactive in
            Observer("UIApplication\(name)Notification") { [weak self] in self?.note(inactive) }
        }
    }

    /// Whether the app has been inactive at any time since the last call.
    func mayHaveShown() -> Bool {
        lock.withLock {
            defer { wasInactive = isInactive }
            return wasInactive
        }
    }

    private func note(_ inactive: Bool) {
        lock.withLock {
            isInactive = inactive
            wasInactive = true  // also on becoming active, for a node made behind a prompt
        }
    }
}
