import Foundation

/// Hears one of UIKit's notifications while it lives. By name, so the package need not link UIKit.
final class Observer {
    private let token: any NSObjectProtocol

    init(_ name: String, _ onPost: @escaping @Sendable () -> Void) {
        token = NotificationCenter.default.addObserver(
            forName: Notification.Name(name), object: nil, queue: nil
        ) { _ in onPost() }
    }

    deinit { NotificationCenter.default.removeObserver(token) }
}
