{{available}}
private struct {{name}}Player: ViewModifier {
    let settings: {{name}}Settings
    let fixedTime: Double?
    let duration: Double
    let isEnabled: Bool
    @State var start = Date()
    @Environment(\.accessibilityReduceMotion) var reduceMotion

    func body(content: Content) -> some View {
        TimelineView(.animation(paused: fixedTime != nil || !isEnabled || reduceMotion)) { context in
            let elapsed = max(context.date.timeIntervalSince(start), 0)
            let played = reduceMotion ? 0 : elapsed / max(duration, 0.001)
            let time = fixedTime ?? played * {{duration}}
            content.modifier({{name}}Effect(settings: settings, time: time, isEnabled: isEnabled))
        }
        .onChange(of: isEnabled) { start = Date() }
    }
}
