{{available}}
extension View {
    /// Plays from when the view appears or the effect is enabled. Reduce Motion holds it still.
    /// - Parameters:
    ///   - time: Holds the effect at this time, in seconds of the design.
    ///   - duration: How long it takes to play through, in seconds.
    ///   - isEnabled: Turn it off while it is not needed. A view that UIKit or AppKit draws, such as
    ///     a list or a text field, shows as a placeholder under a shader.
    func {{call}}(
        _ settings: {{name}}Settings = .init(),
        time: Double? = nil,
        duration: Double = {{duration}},
        isEnabled: Bool = true
    ) -> some View {
        modifier({{name}}Player(settings: settings, fixedTime: time, duration: duration, isEnabled: isEnabled))
    }
}

{{player}}
