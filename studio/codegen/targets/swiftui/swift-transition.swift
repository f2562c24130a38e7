{{available}}
struct {{name}}Effect: ViewModifier, Animatable {
    /// From 0 to 1, as `Animation.{{call}}` drives it.
    var amount: Double
    var isLeaving = false
    var settings = {{name}}Settings()
    @Environment(\.displayScale) private var displayScale
    @Environment(\.accessibilityReduceMotion) private var reduceMotion

    nonisolated var animatableData: AnimatablePair<Double, {{name}}Settings.AnimatableData> {
        get { AnimatablePair(amount, settings.animatableData) }
        set {
            amount = newValue.first
            settings.animatableData = newValue.second
        }
    }

    func body(content: Content) -> some View {
        let share = min(max(amount, 0), 1)
        let presence = isLeaving ? 1 - share : share
        // Off at rest, since a view that UIKit or AppKit draws shows as a placeholder under a shader.
        let isEnabled = presence < 1 && !reduceMotion
        {{shading}}
        .opacity(reduceMotion ? presence : 1)
    }
}

{{available}}
extension View {
    /// Holds the transition part of the way, as for a drag.
    func {{call}}(amount: Double, isLeaving: Bool = false, settings: {{name}}Settings = .init()) -> some View {
        modifier({{name}}Effect(amount: amount, isLeaving: isLeaving, settings: settings))
    }
}

{{available}}
extension Animation {
    static var {{call}}: Animation { {{animation}} }

    static func {{call}}(duration: Double) -> Animation {
        Animation.{{call}}.speed({{duration}} / max(duration, 0.001))
    }
}

{{available}}
extension AnyTransition {
    /// With Reduce Motion, it is a fade.
    @MainActor static func {{call}}(
        _ settings: {{name}}Settings = .init(),
        duration: Double = {{duration}}
    ) -> AnyTransition {
        let insertion = AnyTransition.modifier(
            active: {{name}}Effect(amount: 0, settings: settings),
            identity: {{name}}Effect(amount: 1, settings: settings)
        )
        let removal = AnyTransition.modifier(
            active: {{name}}Effect(amount: 1, isLeaving: true, settings: settings),
            identity: {{name}}Effect(amount: 0, isLeaving: true, settings: settings)
        )
        return AnyTransition.asymmetric(insertion: insertion, removal: removal)
            .animation(.{{call}}(duration: duration))
    }
}
