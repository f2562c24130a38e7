{{available}}
extension View {
    /// - Parameter isEnabled: Turn it off while it is not needed. A view that UIKit or AppKit draws,
    ///   such as a list or a text field, shows as a placeholder under a shader.
    func {{call}}(_ settings: {{name}}Settings = .init(), isEnabled: Bool = true) -> some View {
        modifier({{name}}Effect(settings: settings, isEnabled: isEnabled))
    }
}
