{{available}}
private struct {{name}}Player: ViewModifier {
    let settings: {{name}}Settings
    let fixedTime: Double?
    let duration: Double
    let isEnabled: Bool
    @State var start = Date()
    @State var isFinished = false
    @Environment(\.accessibilityReduceMotion) var reduceMotion

    func body(content: Content) -> some View {
        TimelineView(.animation(paused: fixedTime != nil || !isEnabled || reduceMotion || isFinished)) { context in
            let elapsed = max(context.date.timeIntervalSince(start), 0)
            let played = reduceMotion ? 1 : min(elapsed / max(duration, 0.001), 1)
            let time = fixedTime ?? played * {{duration}}
            content
                .modifier({{name}}Effect(settings: settings, time: time, isEnabled: isEnabled))
                .onChange(of: played == 1, initial: true) { _, isAtEnd in isFinished = isAtEnd }
        }
        .onChange(of: isEnabled) { start = Date() }
    }
}
